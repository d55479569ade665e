// Rows as text for a spreadsheet, and saving a file.

/**
 * Keeps users' text from running as a formula, as the CSV format does; a test holds the two to the same answers.
 * @type {(text: string) => string}
 */
export function cell(text) {
  const line = text.replace(/[\r\p{Bidi_Control}]/gu, "").replace(/[\t-\f\u0085\u2028\u2029]/g, " ").replace(/\p{Cc}/gu, "\ufffd");
  return /^\s*[=+\-@＝＋－＠]/.test(line) ? `'${line}` : line;
}

/** @type {(rows: (string | number | null | undefined)[][], separator: "," | "\t") => string} */
export function delimited(rows, separator) {
  /** @type {(value: string | number | null | undefined) => string} */
  const written = (value) => {
    const text = typeof value === "string" ? cell(value) : String(value ?? "");
    return /[",;]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
  };
  return rows.map((row) => `${row.map(written).join(separator)}\r\n`).join("");
}

/** @type {(content: Blob, name: string) => void} */
export function saveFile(content, name) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(content);
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
