// The playground's clock, which skips ahead, shown in the player's time zone or else the browser's.

import { element } from "./dom.js";

const UNITS = [["day", 86_400_000], ["hour", 3_600_000], ["minute", 60_000], ["second", 1000]];
const PARTS = {
  w: { weekday: "short" },
  d: { day: "numeric", month: "short" },
  D: { day: "numeric", month: "long", year: "numeric" },
  t: { hour: "numeric", minute: "2-digit" },
  T: { hour: "numeric", minute: "2-digit", second: "2-digit" },
};

let skewMs = 0;
let zone = { shiftMs: 0 };

export const now = () => Date.now() + skewMs;

export function setNow(ms) {
  skewMs = ms - Date.now();
}

// `name` is an IANA name, an offset such as UTC+05:30, or null for the browser's own zone.
export function setZone(name) {
  const [, sign, hours, minutes] = /^UTC([+-])(\d+):(\d+)$/.exec(name) ?? [];
  const shiftMs = sign ? Number(`${sign}1`) * (hours * 3_600_000 + minutes * 60_000) : 0;
  zone = { timeZone: sign ? "UTC" : (name ?? undefined), shiftMs };
}

// `format` is that of Telegram's date_time entity: `r`, or letters from PARTS.
export function formatTime(ms, format, language) {
  const locale = !language || navigator.language.startsWith(language) ? undefined : language;
  if (format !== "r") {
    const options = Object.assign({ timeZone: zone.timeZone }, ...[...format].map((letter) => PARTS[letter]));
    return new Date(ms + zone.shiftMs).toLocaleString(locale, options);
  }
  const ahead = ms - now();
  const [unit, size] = UNITS.find(([, size]) => Math.abs(ahead) >= 1.5 * size) ?? UNITS.at(-1);
  return new Intl.RelativeTimeFormat(locale).format(Math.round(ahead / size), unit);
}

export function formatDuration(ms) {
  const [unit, size] = UNITS.find(([, size]) => ms >= size) ?? UNITS.at(-1);
  const style = { style: "unit", unit, unitDisplay: "long", maximumFractionDigits: 1 };
  return (ms / size).toLocaleString("en", style);
}

export function timeElement(ms, format, language) {
  const properties = { dateTime: new Date(ms).toISOString(), lang: language };
  const node = element("time", properties, formatTime(ms, format, language));
  node.classList.toggle("relative", format === "r");
  return node;
}

export function redrawRelativeTimes() {
  for (const node of document.querySelectorAll("time.relative")) {
    const text = formatTime(Date.parse(node.dateTime), "r", node.lang);
    if (node.textContent !== text) node.textContent = text;
  }
}
