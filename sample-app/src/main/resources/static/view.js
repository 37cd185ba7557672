export const byId = (id) => document.getElementById(id);

export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** Shows the text, or hides the element when there is none. */
export function showMessage(id, text = "") {
  // A screen reader would announce the same text again.
  if (byId(id).textContent !== text) {
    byId(id).textContent = text;
  }
  byId(id).hidden = !text;
}

export function showGauge(output, meter, text, share) {
  byId(output).textContent = text;
  byId(meter).value = Number.isFinite(share) ? share : 0;
}

export function formatMillis(millis) {
  if (millis < 0.1) {
    return `${(millis * 1000).toFixed(1)} µs`;
  }
  return millis >= 1000 ? `${(millis / 1000).toFixed(2)} s` : `${millis.toFixed(millis < 10 ? 2 : 0)} ms`;
}

/** A sentence on which of two speeds is higher. Within a tenth, runs differ by chance. */
export function compareSpeeds(name, speed, otherName, otherSpeed) {
  const ratio = Math.max(speed / otherSpeed, otherSpeed / speed);
  const [faster, slower] = speed > otherSpeed ? [name, otherName] : [otherName, name];
  const sentence =
    ratio < 1.1
      ? `${name} and ${otherName} were about as fast.`
      : `${faster} was ${ratio.toFixed(1)} times as fast as ${slower}.`;
  return sentence[0].toUpperCase() + sentence.slice(1);
}
