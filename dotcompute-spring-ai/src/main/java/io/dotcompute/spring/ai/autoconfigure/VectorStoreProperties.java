package io.dotcompute.spring.ai.autoconfigure;

import io.dotcompute.search.Precision;
import java.io.FileNotFoundException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.util.ResourceUtils;

/**
 * The store's settings. An unknown one fails the start, since a misspelt directory would lose the documents at the end.
 *
 * @param directory Folder in which the documents outlive the process. Without one they are in memory.
 * @param precision How the device keeps the vectors.
 * @param collectionName Name of the store in observations, meters and errors.
 */
@ConfigurationProperties(prefix = "spring.ai.vectorstore.dotcompute", ignoreUnknownFields = false)
record VectorStoreProperties(
        @Nullable String directory,
        @DefaultValue("float") Precision precision,
        @DefaultValue("vector-store") String collectionName) {

    /** Takes {@code file:} and {@code ~/} as people mean them, where a plain path would make folders of those names. */
    @Nullable
    Path path() throws FileNotFoundException {
        if (directory == null || directory.isBlank()) {
            return null;
        }
        String location = directory.strip();
        return location.startsWith("~/")
                ? Path.of(System.getProperty("user.home"), location.substring(2))
                : ResourceUtils.getFile(location).toPath();
    }
}
