package io.dotcompute.sample.pricing;

import io.dotcompute.sample.web.Refusal;
import java.io.IOException;
import java.io.InputStream;
import java.text.DecimalFormat;
import java.text.DecimalFormatSymbols;
import java.text.NumberFormat;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.springframework.util.StringUtils;
import tools.jackson.core.JacksonException;
import tools.jackson.core.StreamReadFeature;
import tools.jackson.core.TokenStreamLocation;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Reads a portfolio, and names the option and the field that it refuses. */
final class PortfolioJson {
    private static final int MOST_OPTIONS = 1000;
    private static final int MOST_BYTES = 1 << 20;
    private static final Set<String> FIELDS = Set.of("symbol", "type", "strike", "years", "quantity");
    private static final String FORM = "Send an array such as "
            + "[{\"symbol\": \"CHIP\", \"type\": \"call\", \"strike\": 140, \"years\": 0.5, \"quantity\": 100}].";
    private static final JsonMapper JSON = JsonMapper.builder()
            .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
            .build();

    private PortfolioJson() {}

    static List<Option> read(InputStream body) throws IOException {
        JsonNode options = parse(body);
        if (!options.isArray() || options.isEmpty()) {
            throw Refusal.badRequest("The body is not an array with at least one option. " + FORM);
        }
        if (options.size() > MOST_OPTIONS) {
            throw Refusal.tooLarge(
                    "The portfolio has " + options.size() + " options. The limit is " + MOST_OPTIONS + ".");
        }
        List<Option> portfolio = new ArrayList<>();
        for (JsonNode option : options) {
            try {
                portfolio.add(option(option));
            } catch (IllegalArgumentException wrong) {
                throw Refusal.badRequest("Option " + (portfolio.size() + 1) + ": " + wrong.getMessage());
            }
        }
        return portfolio;
    }

    private static JsonNode parse(InputStream body) throws IOException {
        byte[] bytes = body.readNBytes(MOST_BYTES + 1);
        if (bytes.length > MOST_BYTES) {
            throw Refusal.tooLarge("The body is larger than the limit of 1 MB.");
        }
        try {
            return JSON.readTree(bytes);
        } catch (JacksonException malformed) {
            TokenStreamLocation at = malformed.getLocation();
            String place = at == null ? "" : " at line " + at.getLineNr() + ", column " + at.getColumnNr();
            // After a colon, the parser goes on about its own settings.
            String cause = malformed.getOriginalMessage().split(":", 2)[0];
            throw Refusal.badRequest("The body is not valid JSON" + place + ": " + cause + ". " + FORM);
        }
    }

    private static Option option(JsonNode option) {
        if (!option.isObject()) {
            throw new IllegalArgumentException("it is not an object. " + FORM);
        }
        for (String field : option.propertyNames()) {
            if (!FIELDS.contains(field)) {
                throw new IllegalArgumentException("there is no field '" + field + "'. " + FORM);
            }
        }
        return new Option(
                choice(option, "symbol", List.copyOf(MarketData.TODAY.quotes().keySet())),
                Option.Type.valueOf(choice(option, "type", List.of("CALL", "PUT"))),
                number(option, "strike", 0.01, 1e6),
                number(option, "years", 0.0001, 100),
                number(option, "quantity", -1e9, 1e9));
    }

    private static String choice(JsonNode option, String field, List<String> choices) {
        String text = option.path(field).asString("").strip().toUpperCase(Locale.ROOT);
        if (!choices.contains(text)) {
            throw wrong(option, field, "one of " + String.join(", ", choices));
        }
        return text;
    }

    private static double number(JsonNode option, String field, double least, double most) {
        JsonNode node = option.path(field);
        double value = node.isNumber() || node.isString() ? node.asDouble(Double.NaN) : Double.NaN;
        if (!(value >= least && value <= most)) {
            NumberFormat plain = new DecimalFormat("0.####", DecimalFormatSymbols.getInstance(Locale.ROOT));
            throw wrong(option, field, "a number from " + plain.format(least) + " to " + plain.format(most));
        }
        return value;
    }

    private static IllegalArgumentException wrong(JsonNode option, String field, String expected) {
        String found =
                option.has(field) ? StringUtils.truncate(option.path(field).toString(), 40) : "missing";
        return new IllegalArgumentException(field + " must be " + expected + ", but is " + found + ".");
    }
}
