import fc from "fast-check";
import { expect, it } from "vitest";
import { decodeText } from "../../../../src/core/io/read-file";
import { withoutCrlf } from "../../../../src/core/trace/line-ends";

const texts = fc.string({ unit: fc.constantFrom("\r", "\n", "\r\n", "a", "é", "😀", "\u0A0D", "\u0D0A") });

it("drops the CR of each plain CRLF", () => {
  expect(withoutCrlf(Buffer.from("\r\na\r\n\r\nb\rc\r\r\nd\r\n")).toString()).toBe("\na\n\nb\rc\r\r\nd\n");
});

it("never changes the text that is hashed, so that stored verdicts stay fresh", () => {
  const check = (text, encoding) => {
    const read = decodeText(withoutCrlf(Buffer.from(`\uFEFF${text}`, encoding)));
    expect(read.replaceAll("\r\n", "\n")).toBe(text.replaceAll("\r\n", "\n"));
  };
  fc.assert(fc.property(texts, fc.constantFrom("utf8", "utf16le"), check), { numRuns: 500 });
});
