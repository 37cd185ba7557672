export const byId = (id) => document.getElementById(id);

export function showGauge(output, meter, text, share) {
  byId(output).textContent = text;
  byId(meter).value = Number.isFinite(share) ? share : 0;
}

export function formatMillis(millis) {
  return millis >= 1000 ? `${(millis / 1000).toFixed(2)} s` : `${millis.toFixed(millis < 10 ? 2 : 0)} ms`;
}
