package io.dotcompute.spring.actuate;

import io.dotcompute.event.Profiler;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.Set;
import org.springframework.boot.actuate.endpoint.OperationResponseBody;
import org.springframework.boot.actuate.endpoint.annotation.ReadOperation;
import org.springframework.boot.actuate.endpoint.annotation.Selector;
import org.springframework.boot.actuate.endpoint.web.WebEndpointResponse;
import org.springframework.boot.actuate.endpoint.web.annotation.EndpointWebExtension;
import org.springframework.core.io.ByteArrayResource;
import org.springframework.util.MimeType;
import org.springframework.util.MimeTypeUtils;

/** Adds the profiler's summary and its two exports: {@code profile}, {@code trace} and {@code timeline}. */
@EndpointWebExtension(endpoint = OpenClEndpoint.class)
@SuppressWarnings("deprecation") // Boot 3 takes a parameter as optional only with Spring's own @Nullable.
final class OpenClEndpointWebExtension {
    private static final Set<String> VIEWS = Set.of("profile", "trace", "timeline");
    private static final MimeType TAB_SEPARATED = new MimeType("text", "tab-separated-values", StandardCharsets.UTF_8);
    private static final Off OFF =
            new Off(false, "Profiling is off. Set dotcompute.profiling.enabled=true and restart.");

    private final OpenClEndpoint endpoint;

    OpenClEndpointWebExtension(OpenClEndpoint endpoint) {
        this.endpoint = endpoint;
    }

    @ReadOperation
    public WebEndpointResponse<Object> profiler(@Selector String view, @org.springframework.lang.Nullable String device)
            throws IOException {
        if (!VIEWS.contains(view)) {
            return new WebEndpointResponse<>(WebEndpointResponse.STATUS_NOT_FOUND);
        }
        Profiler profiler = Profiler.of(endpoint.runtime(device).context());
        if (!profiler.enabled()) {
            return new WebEndpointResponse<>(OFF);
        }
        if (view.equals("profile")) {
            return new WebEndpointResponse<>(ProfileDescriptor.of(profiler.summary()));
        }
        StringBuilder text = new StringBuilder();
        if (view.equals("trace")) {
            profiler.writeChromeTrace(text);
            return file(text, MimeTypeUtils.APPLICATION_JSON);
        }
        profiler.writeTabSeparated(text);
        return file(text, TAB_SEPARATED);
    }

    private static WebEndpointResponse<Object> file(StringBuilder text, MimeType type) {
        return new WebEndpointResponse<>(new ByteArrayResource(text.toString().getBytes(StandardCharsets.UTF_8)), type);
    }

    record Off(boolean enabled, String message) implements OperationResponseBody {}
}
