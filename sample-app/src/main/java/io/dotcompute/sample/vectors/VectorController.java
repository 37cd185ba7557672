package io.dotcompute.sample.vectors;

import io.dotcompute.sample.web.Refusal;
import jakarta.servlet.http.HttpServletRequest;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.http.MediaType;
import org.springframework.util.StringUtils;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

@RestController
class VectorController {
    private static final byte[] NPY_MAGIC = {(byte) 0x93, 'N', 'U', 'M', 'P', 'Y'};

    private final VectorSearch index;

    VectorController(VectorSearch index) {
        this.index = index;
    }

    /** @param dimension for a body of raw floats */
    @PutMapping("/vectors")
    VectorSearch.Summary load(@RequestParam(required = false) @Nullable Integer dimension, HttpServletRequest request)
            throws IOException {
        InputStream body = new BufferedInputStream(request.getInputStream());
        refuseNpy(body);
        if (!StringUtils.startsWithIgnoreCase(request.getContentType(), MediaType.APPLICATION_OCTET_STREAM_VALUE)) {
            if (dimension != null) {
                throw Refusal.badRequest(
                        "dimension is for raw floats, sent as application/octet-stream. Leave it out for JSON.");
            }
            return index.replace(file -> VectorJson.readSet(body, file));
        }
        if (dimension == null || dimension < 1 || dimension > Vectors.MAX_DIMENSION) {
            throw Refusal.badRequest("Raw floats need a dimension from 1 to " + Vectors.MAX_DIMENSION
                    + ", as in PUT /vectors?dimension=768.");
        }
        index.checkSet(request.getContentLengthLong() / Float.BYTES / dimension, dimension);
        return index.replace(file -> readFloats(body, dimension, file));
    }

    @PostMapping("/vectors/search")
    Map<String, List<?>> search(HttpServletRequest request) throws IOException {
        if (StringUtils.hasLength(request.getQueryString())) {
            throw Refusal.badRequest("A search takes nothing from the URL. " + VectorJson.SEARCH_FORM);
        }
        VectorJson.Search search = VectorJson.readSearch(request.getInputStream());
        List<List<VectorSearch.Match>> results = index.search(search.queries(), search.k());
        return search.batch() ? Map.of("results", results) : Map.of("matches", results.get(0));
    }

    /** Its header would pass for floats, and shift every index. */
    private static void refuseNpy(InputStream body) throws IOException {
        body.mark(NPY_MAGIC.length);
        if (Arrays.equals(body.readNBytes(NPY_MAGIC.length), NPY_MAGIC)) {
            throw Refusal.badRequest(
                    "The body is a .npy file. Send raw floats, as array.astype('<f4').tofile(name) writes them.");
        }
        body.reset();
    }

    /** Reads little-endian floats, one vector after another. */
    private static void readFloats(InputStream body, int dimension, VectorFile file) throws IOException {
        byte[] bytes = new byte[dimension * Float.BYTES];
        float[] vector = new float[dimension];
        int read;
        while ((read = body.readNBytes(bytes, 0, bytes.length)) == bytes.length) {
            ByteBuffer.wrap(bytes)
                    .order(ByteOrder.LITTLE_ENDIAN)
                    .asFloatBuffer()
                    .get(vector);
            file.add(vector);
        }
        if (read > 0) {
            throw Refusal.badRequest("The body ends " + read + " bytes into vector " + file.count()
                    + ", which at the dimension " + dimension + " needs " + bytes.length + ".");
        }
    }
}
