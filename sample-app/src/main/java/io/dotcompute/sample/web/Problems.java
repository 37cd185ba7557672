package io.dotcompute.sample.web;

import io.dotcompute.error.ComputeException;
import io.dotcompute.error.ComputeOverloadException;
import io.dotcompute.error.ComputeTimeoutException;
import io.dotcompute.error.DeviceLostException;
import io.dotcompute.error.RequestTooLargeException;
import jakarta.servlet.MultipartConfigElement;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.autoconfigure.condition.ConditionalOnWebApplication;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.http.HttpStatusCode;
import org.springframework.http.ProblemDetail;
import org.springframework.http.ResponseEntity;
import org.springframework.util.unit.DataSize;
import org.springframework.web.bind.annotation.ExceptionHandler;
import org.springframework.web.bind.annotation.RestControllerAdvice;
import org.springframework.web.context.request.WebRequest;
import org.springframework.web.multipart.MaxUploadSizeExceededException;
import org.springframework.web.multipart.MultipartException;
import org.springframework.web.servlet.mvc.method.annotation.ResponseEntityExceptionHandler;

/** Answers failures as problem details: Spring's own, and those of the runtime that a client can act on. */
@RestControllerAdvice
@ConditionalOnWebApplication
class Problems extends ResponseEntityExceptionHandler {
    private final DataSize largestFile;

    Problems(MultipartConfigElement uploads) {
        this.largestFile = DataSize.ofBytes(uploads.getMaxFileSize());
    }

    @ExceptionHandler({ComputeOverloadException.class, ComputeTimeoutException.class, DeviceLostException.class})
    ResponseEntity<ProblemDetail> unavailable(ComputeException failure) {
        logger.warn("The device could not serve a request: " + failure.getMessage());
        return ResponseEntity.status(HttpStatus.SERVICE_UNAVAILABLE)
                .header(HttpHeaders.RETRY_AFTER, "5")
                .body(ProblemDetail.forStatusAndDetail(HttpStatus.SERVICE_UNAVAILABLE, failure.getMessage()));
    }

    @ExceptionHandler
    ProblemDetail tooLarge(RequestTooLargeException failure) {
        return ProblemDetail.forStatusAndDetail(HttpStatus.CONTENT_TOO_LARGE, failure.getMessage());
    }

    @ExceptionHandler(MultipartException.class)
    ProblemDetail notMultipart() {
        return ProblemDetail.forStatusAndDetail(
                HttpStatus.BAD_REQUEST,
                "The request is not a well-formed multipart/form-data upload. Send the file as the field 'image'.");
    }

    @Override
    protected @Nullable ResponseEntity<Object> handleMaxUploadSizeExceededException(
            MaxUploadSizeExceededException failure, HttpHeaders headers, HttpStatusCode status, WebRequest request) {
        ProblemDetail problem = ProblemDetail.forStatusAndDetail(
                status, "The file is larger than the limit of " + largestFile.toMegabytes() + " MB.");
        return handleExceptionInternal(failure, problem, headers, status, request);
    }
}
