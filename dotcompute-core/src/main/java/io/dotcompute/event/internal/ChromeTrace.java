package io.dotcompute.event.internal;

import io.dotcompute.event.CommandRecord;
import java.io.IOException;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.json.JsonFactory;

/** Writes commands in Chrome's trace event format. */
final class ChromeTrace {
    private static final double NANOS_PER_MICRO = 1000;

    private final JsonGenerator json;
    private final Map<String, List<Track>> tracksByQueue = new HashMap<>();
    private int tracks;

    /** Viewers drop slices that overlap on one track without nesting, so an out-of-order queue may need several. */
    private static final class Track {
        final int id;
        long freeAt = Long.MIN_VALUE;

        Track(int id) {
            this.id = id;
        }
    }

    private ChromeTrace(JsonGenerator json) {
        this.json = json;
    }

    static void write(List<CommandRecord> byStart, Appendable out) throws IOException {
        StringWriter text = new StringWriter();
        try (JsonGenerator json = new JsonFactory().createGenerator(ObjectWriteContext.empty(), text)) {
            ChromeTrace trace = new ChromeTrace(json);
            json.writeStartObject().writeStringProperty("displayTimeUnit", "ns").writeArrayPropertyStart("traceEvents");
            for (CommandRecord command : byStart) {
                trace.slice(command, byStart.get(0).startedNanos());
            }
            json.writeEndArray().writeEndObject();
        }
        out.append(text.getBuffer());
    }

    private void slice(CommandRecord command, long origin) {
        Track track = trackFor(command);
        track.freeAt = command.endedNanos();
        begin(command.name(), "X", track)
                .writeStringProperty("cat", command.kind().name().toLowerCase(Locale.ROOT))
                .writeNumberProperty("ts", (command.startedNanos() - origin) / NANOS_PER_MICRO)
                .writeNumberProperty("dur", (command.endedNanos() - command.startedNanos()) / NANOS_PER_MICRO)
                .writeObjectPropertyStart("args")
                .writeStringProperty("queue", command.queue())
                .writeNumberProperty("bytes", command.bytes())
                .writeNumberProperty("requests", command.requests())
                .writeNumberProperty("requestWaitNanos", command.requestWaitNanos())
                .writeNumberProperty("waitNanos", Math.max(0, command.startedNanos() - command.queuedNanos()))
                .writeEndObject()
                .writeEndObject();
    }

    private Track trackFor(CommandRecord command) {
        List<Track> own = tracksByQueue.computeIfAbsent(command.queue(), queue -> new ArrayList<>());
        for (Track track : own) {
            if (track.freeAt <= command.startedNanos()) {
                return track;
            }
        }
        Track added = new Track(++tracks);
        own.add(added);
        begin("thread_name", "M", added)
                .writeObjectPropertyStart("args")
                .writeStringProperty(
                        "name", own.size() == 1 ? command.queue() : command.queue() + " (" + own.size() + ")")
                .writeEndObject()
                .writeEndObject();
        return added;
    }

    private JsonGenerator begin(String name, String phase, Track track) {
        return json.writeStartObject()
                .writeStringProperty("name", name)
                .writeStringProperty("ph", phase)
                .writeNumberProperty("pid", 1)
                .writeNumberProperty("tid", track.id);
    }
}
