package io.dotcompute.spring.actuate;

import org.springframework.boot.autoconfigure.condition.ConditionOutcome;
import org.springframework.boot.autoconfigure.condition.SpringBootCondition;
import org.springframework.context.annotation.ConditionContext;
import org.springframework.core.env.Environment;
import org.springframework.core.type.AnnotatedTypeMetadata;

/** Stands in for Boot's {@code @ConditionalOnEnabledHealthIndicator}, which Boot 3 and 4 keep in different packages. */
final class OnHealthEnabledCondition extends SpringBootCondition {
    @Override
    public ConditionOutcome getMatchOutcome(ConditionContext context, AnnotatedTypeMetadata metadata) {
        Environment environment = context.getEnvironment();
        String own = "management.health.opencl.enabled";
        String property = environment.containsProperty(own) ? own : "management.health.defaults.enabled";
        boolean enabled = environment.getProperty(property, Boolean.class, true);
        return new ConditionOutcome(enabled, property + " is " + enabled);
    }
}
