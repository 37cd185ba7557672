package io.dotcompute.spring.autoconfigure;

import io.dotcompute.compiler.OpenCLCompiler;
import io.dotcompute.spring.ComputeKernels;
import io.dotcompute.spring.internal.ApplicationTypes;
import io.dotcompute.spring.internal.DotComputeProperties;
import io.dotcompute.spring.internal.DotComputeProperties.Kernels;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URL;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.springframework.boot.context.properties.source.InvalidConfigurationPropertyValueException;
import org.springframework.context.ApplicationContext;
import org.springframework.core.io.Resource;
import org.springframework.util.ClassUtils;
import org.springframework.util.function.SingletonSupplier;

/** Finds and builds the kernels that the application declares: marked classes and {@code .cl} files. */
final class StartupKernels {
    private static final String LOCATIONS = DotComputeProperties.PREFIX + ".kernels.locations";
    private static final String OPTIONAL = "optional:";

    private final ApplicationContext application;
    private final SingletonSupplier<Set<Class<?>>> classes = SingletonSupplier.of(this::findClasses);

    StartupKernels(ApplicationContext application) {
        this.application = application;
    }

    /** The programs live as long as the compiler. */
    void buildOn(OpenCLCompiler compiler, Kernels settings) {
        classes.obtain().forEach(compiler::compileAll);
        String[] options = settings.buildOptions().isBlank() ? new String[0] : new String[] {settings.buildOptions()};
        for (URL file : findFiles(settings.locations())) {
            compiler.compileResource(file, options);
        }
    }

    private Set<Class<?>> findClasses() {
        Set<Class<?>> found = new LinkedHashSet<>(ApplicationTypes.annotatedWith(
                ComputeKernels.class, application, application.getEnvironment(), application));
        for (String name : application.getBeanDefinitionNames()) {
            Class<?> type = application.getType(name, false);
            if (type != null && ClassUtils.getUserClass(type).isAnnotationPresent(ComputeKernels.class)) {
                found.add(ClassUtils.getUserClass(type));
            }
        }
        return found;
    }

    private Collection<URL> findFiles(List<String> locations) {
        Map<String, URL> files = new TreeMap<>();
        for (String written : locations) {
            String location = written.strip();
            boolean optional = location.startsWith(OPTIONAL);
            List<URL> found = filesAt(optional ? location.substring(OPTIONAL.length()) : location);
            if (found.isEmpty() && !optional && !location.isEmpty() && !location.equals(Kernels.DEFAULT_LOCATION)) {
                throw new InvalidConfigurationPropertyValueException(
                        LOCATIONS,
                        location,
                        "No .cl file was found at " + location + ". Name a folder as classpath*:kernels/ or "
                                + "file:/opt/kernels/, and put " + OPTIONAL
                                + " before one that may be empty or absent.");
            }
            found.forEach(file -> files.put(file.toString(), file));
        }
        return files.values();
    }

    private List<URL> filesAt(String location) {
        if (location.isEmpty()) {
            return List.of();
        }
        try {
            List<URL> found = new ArrayList<>();
            for (Resource file : application.getResources(patternOf(location))) {
                if (file.exists()) {
                    found.add(file.getURL());
                }
            }
            return found;
        } catch (FileNotFoundException absent) {
            return List.of();
        } catch (IOException failure) {
            throw new UncheckedIOException("Cannot read " + location + " of " + LOCATIONS, failure);
        }
    }

    private static String patternOf(String location) {
        if (location.endsWith(".cl")) {
            return location;
        }
        return location + (location.endsWith("/") ? "" : "/") + "**/*.cl";
    }
}
