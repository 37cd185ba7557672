package io.dotcompute.spring.internal;

import static io.dotcompute.spring.internal.DotComputeProperties.PREFIX;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.springframework.boot.context.properties.bind.Bindable;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.boot.context.properties.bind.PropertySourcesPlaceholdersResolver;
import org.springframework.boot.context.properties.source.ConfigurationPropertyName;
import org.springframework.boot.context.properties.source.ConfigurationPropertySource;
import org.springframework.boot.context.properties.source.ConfigurationPropertySources;
import org.springframework.boot.context.properties.source.InvalidConfigurationPropertyValueException;
import org.springframework.core.env.Environment;

/** The runtimes and groups that the properties declare, with their settings checked. */
public final class DeclaredRuntimes {
    public static final String DEFAULT = "default";

    private static final Pattern NAME = Pattern.compile("[a-zA-Z0-9][a-zA-Z0-9_-]*");

    private final RuntimeSettings defaults;
    private final Map<String, RuntimeSettings> devices = new LinkedHashMap<>();
    private final Map<String, List<String>> groups;

    public DeclaredRuntimes(Environment environment) {
        DotComputeProperties top = Binder.get(environment).bindOrCreate(PREFIX, DotComputeProperties.class);
        defaults = SettingsCheck.check(RuntimeSettings.ofDefault(top), PREFIX, "device.index");
        for (String name : top.devices().keySet()) {
            ConfigurationPropertyName prefix = prefixOf("devices", name);
            devices.put(name, SettingsCheck.check(inherit(environment, prefix), prefix.toString(), "index"));
        }
        groups = top.groups();
        groups.forEach(this::checkGroup);
    }

    /** The names under {@code dotcompute.devices}. */
    public Set<String> devices() {
        return devices.keySet();
    }

    public Map<String, List<String>> groups() {
        return groups;
    }

    /** The top-level settings apply to the default runtime and to the application's own. */
    public RuntimeSettings settings(String runtime) {
        return devices.getOrDefault(runtime, defaults);
    }

    /** The bean name of a runtime, or of one of its parts, such as {@code StreamPool}. */
    public static String beanName(String runtime, Class<?> type) {
        return runtime + type.getSimpleName();
    }

    /** Binds a device's entry, taking what it leaves out from the top level. */
    private static RuntimeSettings inherit(Environment environment, ConfigurationPropertyName prefix) {
        List<ConfigurationPropertySource> sources = new ArrayList<>();
        ConfigurationPropertySources.get(environment).forEach(sources::add);
        for (ConfigurationPropertySource source : List.copyOf(sources)) {
            sources.add(name -> prefix.isAncestorOf(name)
                    ? source.getConfigurationProperty(
                            ConfigurationPropertyName.of(PREFIX).append(name.subName(prefix.getNumberOfElements())))
                    : null);
        }
        return new Binder(sources, new PropertySourcesPlaceholdersResolver(environment))
                .bindOrCreate(prefix, Bindable.of(RuntimeSettings.class), null);
    }

    private static ConfigurationPropertyName prefixOf(String section, String name) {
        String key = PREFIX + "." + section + "." + name;
        if (name.equals(DEFAULT) || !NAME.matcher(name).matches()) {
            throw new InvalidConfigurationPropertyValueException(
                    key, name, "A name is made of letters, digits, - and _, and 'default' is the top-level runtime's.");
        }
        return ConfigurationPropertyName.adapt(key, '.');
    }

    private void checkGroup(String name, List<String> members) {
        String key = prefixOf("groups", name).toString();
        if (devices.containsKey(name)) {
            throw new InvalidConfigurationPropertyValueException(key, members, "A device has the same name.");
        }
        Set<String> known = new LinkedHashSet<>(devices.keySet());
        known.add(DEFAULT);
        if (members.isEmpty()
                || !known.containsAll(members)
                || Set.copyOf(members).size() < members.size()) {
            throw new InvalidConfigurationPropertyValueException(
                    key, members, "It must list one or more of " + known + ", each once.");
        }
    }
}
