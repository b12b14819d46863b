const CARRIAGE_RETURN = 0x0d;
const UTF_16_MARK_FROM = 0xfe;

/**
 * Turns CRLF into LF within the buffer, and gives the part that is left. Done to the text, it would take two
 * more copies of a huge trace. It only saves memory: what it leaves (UTF-16, a doubled CR) `withLineFeeds` does.
 */
export function withoutCrlf(bytes: Buffer): Buffer {
  if ((bytes[0] ?? 0) >= UTF_16_MARK_FROM) return bytes;
  let [kept, from] = [0, 0];
  for (let at = bytes.indexOf("\r\n"); at >= 0; at = bytes.indexOf("\r\n", at + 2)) {
    if (bytes[at - 1] === CARRIAGE_RETURN) continue;
    kept += bytes.copy(bytes, kept, from, at);
    from = at + 1;
  }
  return from === 0 ? bytes : bytes.subarray(0, kept + bytes.copy(bytes, kept, from));
}
