// Made-up exports.

/**
 * Returns the same numbers, from 0 up to 1, on every run (Park and Miller's generator).
 * @type {(seed: number) => () => number}
 */
const seeded = (seed) => () => (seed = (seed * 48271) % 2147483647) / 2147483647;

/**
 * Returns reviews of three readers over a year. The Lark's battery turns bad in September.
 * @type {(rows: number) => string}
 */
export function readers(rows) {
  const random = seeded(rows);
  return lines("product,rating,date,country,customer,review", rows, (row) => {
    const [product, date] = [["Lark", "Lark", "Wren", "Finch"][row % 4], new Date(Date.UTC(2024, 0, 5 + Math.floor(350 * random())))];
    const parts = ["battery", "screen", "speaker", "cover"].filter(() => random() < 0.5)
      .map((part) => ({ part, bad: random() < (part === "battery" && product === "Lark" && date.getUTCMonth() >= 8 ? 0.9 : 0.15) }));
    const text = parts.map(({ part, bad }) => `The ${part} is ${bad ? "terrible" : "excellent"}. `).join("");
    return [product, 5 - parts.filter(({ bad }) => bad).length, date.toISOString().slice(0, 10), ["DE", "FR", "US"][row % 3], `customer-${row}`, `${text}It was no. ${row}.`].join();
  });
}

/** @type {(header: string, rows: number, line: (row: number) => string) => string} */
export const lines = (header, rows, line) => `${[header, ...Array.from({ length: rows }, (_, row) => line(row))].join("\n")}\n`;

/** Every tenth of 200 lamps has twelve reviews and a middling rating. The others have one, of five stars. */
export const lamps = lines("product,rating,review", 200, (lamp) => Array.from({ length: lamp % 10 ? 1 : 12 }, (_, i) => (
  `Lamp ${lamp},${lamp % 10 ? 5 : 2 + (i + lamp / 10) % 3},The ${i % 2 ? "switch is terrible" : "light is excellent"} on number ${lamp} ${i}.`)).join("\n"));
