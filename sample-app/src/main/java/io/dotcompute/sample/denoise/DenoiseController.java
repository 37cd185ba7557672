package io.dotcompute.sample.denoise;

import io.dotcompute.sample.web.Allowance;
import io.dotcompute.sample.web.Refusal;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import org.springframework.http.MediaType;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RequestPart;
import org.springframework.web.bind.annotation.RestController;
import org.springframework.web.multipart.MultipartFile;

@RestController
class DenoiseController {
    private static final int GENERATED_WIDTH = 960;
    private static final int GENERATED_HEIGHT = 600;

    private final Denoiser denoiser;
    private final PixelBudget budget;

    DenoiseController(Denoiser denoiser, PixelBudget budget) {
        this.denoiser = denoiser;
        this.budget = budget;
    }

    /**
     * Answers with the denoised PNG, and the filter's own time in {@code Server-Timing}.
     *
     * @param noise the noise's standard deviation in levels; measured when absent
     * @param stream whether to run a parallel stream instead of the device, for comparison
     */
    @PostMapping("/denoise")
    void denoise(
            @RequestPart MultipartFile image,
            @RequestParam(required = false) @Nullable Float noise,
            @RequestParam(defaultValue = "false") boolean stream,
            HttpServletResponse response)
            throws IOException {
        if (noise != null && !(noise >= 1 && noise <= 100)) {
            throw Refusal.badRequest("noise must be from 1 to 100 levels, but was " + noise + ".");
        }
        if (image.isEmpty()) {
            throw Refusal.badRequest("The file is empty. Send a JPEG or PNG image.");
        }
        // The answer is written inside the share, so that slow readers cannot pile results up in memory.
        try (Allowance.Share share = budget.admit(PhotoReader.pixelCount(image))) {
            Photo photo = PhotoReader.decode(image);
            Photo result = photo.blankCopy();
            float level = noise != null ? noise : NoiseEstimate.of(photo);
            long start = System.nanoTime();
            if (stream) {
                denoiser.onParallelStream(photo.pixels, result.pixels, photo.width, photo.height, level);
            } else {
                denoiser.onDevice(photo.pixels, result.pixels, photo.width, photo.height, level);
            }
            double millis = (System.nanoTime() - start) / 1e6;
            response.setHeader("Server-Timing", String.format(Locale.ROOT, "filter;dur=%.3f", millis));
            response.setHeader("Noise-Level", String.format(Locale.ROOT, "%.1f", level));
            send(result, response);
        }
    }

    @GetMapping("/generated-photo")
    void generatedPhoto(HttpServletResponse response) throws IOException {
        try (Allowance.Share share = budget.admit(GENERATED_WIDTH * GENERATED_HEIGHT)) {
            send(GeneratedPhoto.noisy(GENERATED_WIDTH, GENERATED_HEIGHT), response);
        }
    }

    private static void send(Photo photo, HttpServletResponse response) throws IOException {
        response.setContentType(MediaType.IMAGE_PNG_VALUE);
        PngWriter.write(photo, response.getOutputStream());
    }
}
