package io.dotcompute.spring.internal;

import io.dotcompute.ComputeRuntime;
import io.dotcompute.device.DeviceSelection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.springframework.beans.factory.config.BeanDefinition;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.beans.factory.support.RootBeanDefinition;

/** The application's runtime beans, auto-configured or its own, by the names that operators see. */
public final class Runtimes {
    private final ConfigurableListableBeanFactory beans;
    private final DeclaredRuntimes declared;
    private final Selections selections;

    public Runtimes(ConfigurableListableBeanFactory beans, DeclaredRuntimes declared, Selections selections) {
        this.beans = beans;
        this.declared = declared;
        this.selections = selections;
    }

    /** Creates them if need be. The default comes first. Groups are left out, since their members speak for them. */
    public List<NamedRuntime> all() {
        return beans.getBeansOfType(ComputeRuntime.class, false, true).entrySet().stream()
                .filter(bean -> !isGroup(bean.getValue()))
                .map(bean -> describe(bean.getKey(), bean.getValue()))
                .sorted(Comparator.comparing(named -> !named.name().equals(DeclaredRuntimes.DEFAULT)))
                .toList();
    }

    public static boolean isGroup(ComputeRuntime runtime) {
        return !runtime.members().equals(List.of(runtime));
    }

    public Map<String, List<String>> groups() {
        return declared.groups();
    }

    public NamedRuntime describe(String beanName, ComputeRuntime runtime) {
        String name = nameOf(beanName);
        Optional<DeviceSelection> selection = selections.of(name, runtime);
        return new NamedRuntime(
                name,
                runtime,
                declared.settings(name),
                selection.map(DeviceSelection::reason).orElse("chosen by the application"),
                selection.map(DeviceSelection::isFallback).orElse(false));
    }

    /** The bean behind the name of a runtime or group. */
    public String beanNameOf(String name) {
        if (name.equals(DeclaredRuntimes.DEFAULT)) {
            return beans.resolveNamedBean(ComputeRuntime.class).getBeanName();
        }
        if (!declared.devices().contains(name) && !groups().containsKey(name)) {
            throw new IllegalArgumentException("No runtime named '" + name + "' is declared under dotcompute.devices "
                    + declared.devices() + " or dotcompute.groups " + groups().keySet());
        }
        return DeclaredRuntimes.beanName(name, ComputeRuntime.class);
    }

    private String nameOf(String beanName) {
        return declared.devices().stream()
                .filter(name ->
                        DeclaredRuntimes.beanName(name, ComputeRuntime.class).equals(beanName))
                .findFirst()
                .orElseGet(() -> isInjectedByDefault(beanName) ? DeclaredRuntimes.DEFAULT : beanName);
    }

    private boolean isInjectedByDefault(String beanName) {
        List<String> candidates = Stream.of(beans.getBeanNamesForType(ComputeRuntime.class, false, false))
                .filter(name -> !is(name, BeanDefinition::isFallback) && !is(name, Runtimes::needsQualifier))
                .toList();
        return candidates.equals(List.of(beanName)) || is(beanName, BeanDefinition::isPrimary);
    }

    private static boolean needsQualifier(BeanDefinition definition) {
        return definition instanceof RootBeanDefinition root && !root.isDefaultCandidate();
    }

    private boolean is(String beanName, Predicate<BeanDefinition> test) {
        return beans.containsBeanDefinition(beanName) && test.test(beans.getMergedBeanDefinition(beanName));
    }
}
