package io.dotcompute.tools;

import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.jacoco.core.instr.Instrumenter;
import org.jacoco.core.runtime.OfflineInstrumentationAccessGenerator;

/** Loads this package from class files that JaCoCo has instrumented offline, as its {@code instrument} goal does. */
final class InstrumentingLoader extends URLClassLoader {
    private static final String PACKAGE = InstrumentingLoader.class.getPackageName();

    InstrumentingLoader(Path folder) throws IOException {
        super(new URL[] {folder.toUri().toURL()}, InstrumentingLoader.class.getClassLoader());
        String path = PACKAGE.replace('.', '/');
        Path copies = Files.createDirectories(folder.resolve(path));
        Instrumenter jacoco = new Instrumenter(new OfflineInstrumentationAccessGenerator());
        try (Stream<Path> files = Files.list(Path.of("target/test-classes", path))) {
            for (Path file : files.toList()) {
                Files.write(
                        copies.resolve(file.getFileName()),
                        jacoco.instrument(Files.readAllBytes(file), file.toString()));
            }
        }
    }

    @Override
    protected synchronized Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        if (!name.startsWith(PACKAGE)) {
            return super.loadClass(name, resolve);
        }
        Class<?> loaded = findLoadedClass(name);
        return loaded != null ? loaded : findClass(name);
    }

    @Override
    public URL getResource(String name) {
        URL own = findResource(name);
        return own != null ? own : super.getResource(name);
    }
}
