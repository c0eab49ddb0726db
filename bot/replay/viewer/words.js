// How numbers, times and names are written.

const FRAME_MS = 42; // at the fastest game speed, which is the one played
const NUMBERS = new Intl.NumberFormat("en");

const figure = (number) => NUMBERS.format(number);
const percent = (share) => `${Math.round(100 * share)}%`;
const spaced = (name) => String(name).replaceAll("_", " ");
const capitalized = (text) => text.charAt(0).toUpperCase() + text.slice(1);

function clock(frame) {
  const seconds = Math.floor((frame * FRAME_MS) / 1000);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

const moment = (frame) => `${clock(frame)} (frame ${frame})`;

/** The frame that "9000", "9,000" or "6:18" names, or null. */
function parseFrame(text) {
  const [, minutes, rest] = text.replace(/[\s,]/g, "").match(/^(?:(\d+):)?(\d+)$/) ?? [];
  if (!rest) return null;
  return minutes ? Math.ceil(((60 * minutes + Number(rest)) * 1000) / FRAME_MS) : Number(rest);
}
