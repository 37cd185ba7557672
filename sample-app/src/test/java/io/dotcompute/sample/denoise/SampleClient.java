package io.dotcompute.sample.denoise;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.Map;
import org.springframework.core.io.ByteArrayResource;
import org.springframework.http.ResponseEntity;
import org.springframework.util.MultiValueMap;
import org.springframework.web.client.RestClient;

/** Calls a sample that runs on this machine, and returns error responses like any other. */
final class SampleClient {
    final RestClient http;

    SampleClient(int port) {
        http = RestClient.builder()
                .baseUrl("http://localhost:" + port)
                .defaultStatusHandler(status -> true, (request, response) -> {})
                .build();
    }

    String get(String path) {
        return http.get().uri(path).retrieve().body(String.class);
    }

    ResponseEntity<byte[]> upload(String path, String field, byte[] file) {
        ByteArrayResource named = new ByteArrayResource(file) {
            @Override
            public String getFilename() {
                return "photo";
            }
        };
        return http.post()
                .uri(path)
                .body(MultiValueMap.fromSingleValue(Map.of(field, named)))
                .retrieve()
                .toEntity(byte[].class);
    }

    Photo denoise(String path, Photo photo) throws IOException {
        ResponseEntity<byte[]> response = upload(path, "image", Pictures.png(photo));
        assertThat(response.getStatusCode().value()).isEqualTo(200);
        assertThat(response.getHeaders().getContentType()).hasToString("image/png");
        return Pictures.decode(response.getBody());
    }
}
