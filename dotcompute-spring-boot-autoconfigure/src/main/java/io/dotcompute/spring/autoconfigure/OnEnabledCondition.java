package io.dotcompute.spring.autoconfigure;

import org.springframework.boot.autoconfigure.condition.ConditionOutcome;
import org.springframework.boot.autoconfigure.condition.SpringBootCondition;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.context.annotation.ConditionContext;
import org.springframework.core.env.Environment;
import org.springframework.core.type.AnnotatedTypeMetadata;

/** Binds {@code dotcompute.enabled}, since Boot's property conditions would read "yes", or a typo, as false. */
final class OnEnabledCondition extends SpringBootCondition {
    @Override
    public ConditionOutcome getMatchOutcome(ConditionContext context, AnnotatedTypeMetadata metadata) {
        boolean enabled = enabled(context.getEnvironment());
        return new ConditionOutcome(enabled, "dotcompute.enabled is " + enabled);
    }

    static boolean enabled(Environment environment) {
        return !Boolean.FALSE.equals(Binder.get(environment)
                .bind("dotcompute.enabled", Boolean.class)
                .orElse(true));
    }
}
