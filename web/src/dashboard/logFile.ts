// The server's own limit.
const maxBytes = 16 << 20;

/** A dropped file's text. Rejects, with the reason in words, what is too large or not text. */
export async function readLog(file: File): Promise<string> {
  const advice = `Run \`cera explain\` on it in a terminal.`;
  if (file.size > maxBytes) throw new Error(`This file is over 16 MB. ${advice}`);
  const bytes = new Uint8Array(await file.arrayBuffer());
  // PowerShell saves output as UTF-16.
  const mark = `${bytes[0]} ${bytes[1]}`;
  const encoding = mark === "255 254" ? "utf-16le" : mark === "254 255" ? "utf-16be" : "utf-8";
  const text = new TextDecoder(encoding).decode(bytes);
  if (text.slice(0, 512).includes("\0")) throw new Error(`This file is compressed, or not text. ${advice}`);
  return text;
}
