package io.dotcompute.sample.denoise;

import io.dotcompute.sample.web.Allowance;
import io.dotcompute.sample.web.Refusal;
import io.dotcompute.sample.web.Turns;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.http.MediaType;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RequestPart;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;
import org.springframework.web.multipart.MultipartFile;

@RestController
class DenoiseController {
    private static final int GENERATED_WIDTH = 960;
    private static final int GENERATED_HEIGHT = 600;

    private final Denoiser denoiser;
    private final PixelBudget budget;
    private final Turns turns;
    private final Cancellations cancellations;

    DenoiseController(Denoiser denoiser, PixelBudget budget, Turns turns, Cancellations cancellations) {
        this.denoiser = denoiser;
        this.budget = budget;
        this.turns = turns;
        this.cancellations = cancellations;
    }

    /**
     * Answers with the denoised PNG, and the filter's own time in {@code Server-Timing}.
     *
     * @param noise the noise's standard deviation in levels; measured when absent
     * @param stream whether to run a parallel stream instead of the device, for comparison
     * @param alone whether to wait until no other filter runs, so that the time includes none of theirs
     * @param id what to cancel the request by
     */
    @PostMapping("/denoise")
    void denoise(
            @RequestPart MultipartFile image,
            @RequestParam(required = false) @Nullable Float noise,
            @RequestParam(defaultValue = "false") boolean stream,
            @RequestParam(defaultValue = "false") boolean alone,
            @RequestParam(required = false) @Nullable String id,
            HttpServletResponse response)
            throws IOException {
        if (noise != null && !(noise >= 1 && noise <= NoiseEstimate.MOST)) {
            throw Refusal.badRequest("noise must be from 1 to 100 levels, but was " + noise + ".");
        }
        if (image.isEmpty()) {
            throw Refusal.badRequest("The file is empty. Send a JPEG or PNG image.");
        }
        Cancellations.Token token = cancellations.token(id);
        PhotoReader.Header header = PhotoReader.header(image);
        // The answer is written inside the share, so that slow readers cannot pile results up in memory.
        try (Allowance.Share share = token.interruptibly(() -> budget.admit(header.width(), header.height()))) {
            Photo photo = PhotoReader.decode(image);
            Photo result = photo.blankCopy();
            float level = noise != null ? noise : NoiseEstimate.of(photo);
            Runnable filter = stream
                    ? () -> denoiser.onParallelStream(
                            photo.pixels, result.pixels, photo.width, photo.height, level, token::isCancelled)
                    : () -> denoiser.onDevice(photo.pixels, result.pixels, photo.width, photo.height, level);
            response.setHeader("Server-Timing", token.interruptibly(() -> timeInTurn(filter, alone)));
            response.setHeader("Noise-Level", String.format(Locale.ROOT, "%.1f", level));
            response.setHeader("Device-Type", denoiser.device().type().name());
            send(result, response);
        }
    }

    private String timeInTurn(Runnable filter, boolean alone) {
        long asked = System.nanoTime();
        try (Allowance.Share turn = alone ? turns.alone() : turns.shared()) {
            long start = System.nanoTime();
            filter.run();
            long end = System.nanoTime();
            return String.format(
                    Locale.ROOT, "filter;dur=%.3f, wait;dur=%.3f", (end - start) / 1e6, (start - asked) / 1e6);
        }
    }

    @DeleteMapping("/denoise/{id}")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    void cancel(@PathVariable String id) {
        cancellations.token(id).cancel();
    }

    @GetMapping("/generated-photo")
    void generatedPhoto(HttpServletResponse response) throws IOException {
        try (Allowance.Share share = budget.admit(GENERATED_WIDTH, GENERATED_HEIGHT)) {
            send(GeneratedPhoto.noisy(GENERATED_WIDTH, GENERATED_HEIGHT), response);
        }
    }

    private static void send(Photo photo, HttpServletResponse response) throws IOException {
        response.setContentType(MediaType.IMAGE_PNG_VALUE);
        PngWriter.write(photo, response.getOutputStream());
    }
}
