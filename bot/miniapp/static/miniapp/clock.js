/** @import { Clock } from "./types.js" */
import { text, wording } from "./wording.js";

const HOUR = 3600;
const DAY = 24 * HOUR;

/** @param {number} amount @param {string} unit */
function inUnits(amount, unit) {
  const format = new Intl.NumberFormat(wording.language, {
    style: "unit",
    unit,
    unitDisplay: "narrow",
  });
  return format.format(Math.floor(amount));
}

/** @param {Clock | null} clock @param {number} gone Seconds since it was sent. */
export function timeLeft(clock, gone = 0) {
  if (clock?.paused) return text("paused");
  if (clock?.away) return text("away");
  if (!clock || clock.dueIn === null) return "";
  const left = Math.ceil(clock.dueIn - gone);
  if (left <= 0) return text("overdue");
  if (left < HOUR) return `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
  if (left < DAY) return `${inUnits(left / HOUR, "hour")} ${inUnits((left % HOUR) / 60, "minute")}`;
  return `${inUnits(left / DAY, "day")} ${inUnits((left % DAY) / HOUR, "hour")}`;
}
