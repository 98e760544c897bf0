// Numbers, days and words, as the page writes them.

export const count = (number) => number.toLocaleString("en");
export const plural = (number, one, many = `${one}s`) =>
  `${count(number)} ${number === 1 ? one : many}`;
export const guesses = (number) => plural(number, "guess", "guesses");

export const signed = (number) =>
  (Math.abs(number) < 0.005 ? "" : number > 0 ? "+" : "−") + Math.abs(number).toFixed(2);

/** Return a chance, never rounded to impossible or to certain. */
export function percent(chance) {
  if (chance === 0 || chance === 1) return `${chance * 100}%`;
  if (chance < 0.0005) return "<0.1%";
  return chance > 0.9995 ? ">99.9%" : `${(chance * 100).toFixed(1)}%`;
}

/** Return a day such as 2026-03-31, or a month such as 2026-03, in words. */
export function dayName(date) {
  const style = { day: date.length > 7 ? "numeric" : undefined, month: "short", year: "numeric" };
  return new Date(date).toLocaleDateString("en-GB", { ...style, timeZone: "UTC" });
}

export const MODES = { normal: "Normal", hard: "Hard", ultra: "Ultra" };

let [language, offensive] = [null, new Set()];

/** Write words from now on as a game's lists need. */
export function writeFor(setup) {
  [language, offensive] = [setup?.settings.language, new Set(setup?.offensive)];
}

/** Return a word in capitals, tile for tile: ß stays ß, and a Turkish i keeps its dot. */
export const capitals = (word) =>
  [...(["tr", "az"].includes(language) ? word.replaceAll("i", "İ").replaceAll("ı", "I") : word)]
    .map((l) => (l.toUpperCase().toLowerCase() === l ? l.toUpperCase() : l))
    .join("");

/** Return a list without its slurs and obscenities, unless it has nothing else. */
export function decent(items, wordOf = (item) => item) {
  const kept = items.filter((item) => !offensive.has(wordOf(item)));
  return kept.length ? kept : items;
}

/** Return the first words of a list, and how many more it has. */
export function someWords(words, most) {
  const shown = decent(words).slice(0, most);
  const rest = words.length - shown.length;
  return shown.map(capitals).join(" ") + (rest ? ` and ${count(rest)} more` : "");
}
