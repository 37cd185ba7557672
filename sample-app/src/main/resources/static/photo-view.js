import { moveDivider } from "./divider.js";
import { byId, compareSpeeds, formatMillis, showGauge } from "./view.js";

export function showStatus(text, { busy = false, share } = {}) {
  byId("status").textContent = text;
  const progress = byId("progress");
  progress.hidden = !busy;
  if (share === undefined) {
    progress.removeAttribute("value");
  } else {
    progress.value = share;
  }
}

function showPicture(id, blob) {
  const image = byId(id);
  URL.revokeObjectURL(image.src);
  image.src = URL.createObjectURL(blob);
  return image.src;
}

export function showComparison(photo, result) {
  showPicture("before", photo);
  byId("download").href = showPicture("after", result);
  byId("download").download = `${photo.name.replace(/\.[^.]*$/, "")}-denoised.png`;
  byId("timed-photo").textContent = photo.name;
  byId("hint").hidden = true;
  byId("compare").hidden = byId("download").hidden = false;
}

export function clearComparison() {
  byId("hint").hidden = false;
  byId("compare").hidden = byId("download").hidden = true;
  byId("timed-photo").textContent = "";
  moveDivider(50);
}

/** Takes the times that are known so far. */
export function showTimes({ device, stream, onJvm } = {}) {
  const longest = Math.max(device ?? 0, stream ?? 0);
  showGauge("device-time", "device-bar", device === undefined ? "–" : formatMillis(device), device / longest);
  showGauge("stream-time", "stream-bar", stream === undefined ? "–" : formatMillis(stream), stream / longest);
  byId("stream-gauge").hidden = Boolean(onJvm);
  if (onJvm) {
    byId("verdict").textContent = "The device is the JVM itself, so there is nothing to compare it with.";
  } else if (stream === undefined) {
    byId("verdict").textContent = "Both run the same Java code.";
  } else {
    byId("verdict").textContent = compareSpeeds("the device", 1 / device, "the JVM", 1 / stream);
  }
}
