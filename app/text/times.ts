// Dates from numbers whose units are as the CF conventions write them: "days since 1850-01-01", in one of their calendars.

type Day = readonly [year: number, month: number, day: number];

/** Gives each day a number, and the next day the next. */
type Calendar = (day: Day) => number;

const DAYS_BEFORE_MONTH = [0, 31, 59, 90, 120, 151, 181, 212, 243, 273, 304, 334];

/** `leapDays` counts those up to the end of a year. */
function calendarWith(leapDays: (year: number) => number): Calendar {
  return ([year, month, day]) =>
    365 * year + leapDays(month > 2 ? year : year - 1) + DAYS_BEFORE_MONTH[month - 1] + day;
}

const gregorian = calendarWith(
  (year) => Math.floor(year / 4) - Math.floor(year / 100) + Math.floor(year / 400),
);
/** Numbered so that 4 October 1582 comes just before the Gregorian 15 October. */
const julian = calendarWith((year) => Math.floor(year / 4) - 2);
const FIRST_GREGORIAN_DAY = gregorian([1582, 10, 15]);

/** The one that holds up to the first Gregorian day, and the one from then on, if that differs. */
const CALENDARS = new Map<string, readonly [Calendar, Calendar?]>([
  ["standard", [julian, gregorian]],
  ["gregorian", [julian, gregorian]],
  ["proleptic_gregorian", [gregorian]],
  ["julian", [julian]],
  ["noleap", [calendarWith(() => 0)]],
  ["365_day", [calendarWith(() => 0)]],
  ["all_leap", [calendarWith((year) => year)]],
  ["366_day", [calendarWith((year) => year)]],
  ["360_day", [([year, month, day]) => 360 * year + 30 * month + day]],
]);

function dayOf(calendar: Calendar, number: number): Day {
  let year = Math.floor((400 * number) / (calendar([400, 1, 1]) - calendar([0, 1, 1]))) + 1;
  while (calendar([year, 1, 1]) > number) year--;
  let month = 12;
  while (calendar([year, month, 1]) > number) month--;
  return [year, month, number - calendar([year, month, 1]) + 1];
}

const SECOND = 1_000_000_000n;
const DAY = 86_400n * SECOND;

/** NumPy's mark for a missing time. */
const NOT_A_TIME = -(2n ** 63n);

/** In nanoseconds. Months and years are left out, since their length is a matter of opinion. */
const UNITS: readonly (readonly [RegExp, bigint])[] = [
  [/^weeks?$/, 7n * DAY],
  [/^(days?|d)$/, DAY],
  [/^(hours?|hrs?|h)$/, 3600n * SECOND],
  [/^(minutes?|mins?)$/, 60n * SECOND],
  [/^(seconds?|secs?|s)$/, SECOND],
  [/^(milliseconds?|msecs?|ms)$/, 1_000_000n],
  [/^(microseconds?|us)$/, 1000n],
  [/^(nanoseconds?|ns)$/, 1n],
];

const SINCE =
  /^(\w+) +since +(\d{1,4})-(\d\d?)-(\d\d?)(?:[ t]+(\d\d?)(?::(\d\d?)(?::(\d\d?(?:\.\d*)?))?)?)? *(?:z|utc|gmt|([+-])(\d\d?):?(\d\d)?)?$/;

export interface TimeScale {
  /** How many days one unit is. */
  readonly days: number;
  /** "1850-01-16 12:00", in UTC, with no more of the time than it has. Undefined outside the years 1 to 9999. */
  readonly textOf: (value: number | bigint) => string | undefined;
}

const padded = (number: number | bigint, digits = 2): string => String(number).padStart(digits, "0");

function clockText(nanoseconds: bigint): string {
  if (nanoseconds === 0n) return "";
  const seconds = nanoseconds / SECOND;
  const fraction = padded(nanoseconds % SECOND, 9).replace(/(000)+$/, "");
  const rest = `:${padded(seconds % 60n)}${fraction && `.${fraction}`}`;
  return ` ${padded(seconds / 3600n)}:${padded((seconds / 60n) % 60n)}${rest === ":00" ? "" : rest}`;
}

/** A fraction of a unit is rounded to the microsecond, or to what the number can tell apart if that is coarser. */
function nanosecondsOf(value: number | bigint, unit: bigint): bigint {
  if (typeof value === "bigint") return value * unit;
  const whole = Math.floor(value);
  const blur = 4 * Math.abs(value) * Number.EPSILON * Number(unit);
  const grain = 10 ** Math.max(3, Math.ceil(Math.log10(blur)));
  return BigInt(whole) * unit + BigInt(Math.round(((value - whole) * Number(unit)) / grain) * grain);
}

/** Undefined unless the units are a time since a date that the calendar has. */
export function timeScaleOf(units: string, calendarName = "standard"): TimeScale | undefined {
  const match = SINCE.exec(units.trim().toLowerCase());
  const calendars = CALENDARS.get(calendarName.toLowerCase());
  const unit = match && UNITS.find(([name]) => name.test(match[1]))?.[1];
  if (!match || !calendars || !unit) return undefined;
  const [year, month, day, hour, minute, second, , zoneHours, zoneMinutes] = match
    .slice(2)
    .map((field: string | undefined) => Number(field ?? 0));
  const [early, late = early] = calendars;
  const calendarAt = (number: number): Calendar => (number < FIRST_GREGORIAN_DAY ? early : late);
  const start: Day = [year, month, day];
  // Programs disagree on whether the Julian calendar has a year 0.
  if (month < 1 || month > 12 || (year === 0 && early === julian)) return undefined;
  const first = calendarAt(late(start))(start);
  if (dayOf(calendarAt(first), first).join() !== start.join()) return undefined;
  const zone = (match[8] === "-" ? -1 : 1) * (60 * zoneHours + zoneMinutes);
  const origin =
    BigInt(first) * DAY + BigInt(60 * hour + minute - zone) * 60n * SECOND + BigInt(Math.round(second * 1e9));
  return {
    days: Number(unit) / Number(DAY),
    textOf(value) {
      if (value === NOT_A_TIME || !Number.isFinite(Number(value) * Number(unit))) return undefined;
      const time = origin + nanosecondsOf(value, unit);
      const number = Number(time / DAY);
      if (number < early([1, 1, 1]) || number >= late([10_000, 1, 1])) return undefined;
      const [year, month, day] = dayOf(calendarAt(number), number);
      return `${padded(year, 4)}-${padded(month)}-${padded(day)}${clockText(time % DAY)}`;
    },
  };
}
