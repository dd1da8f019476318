// Lines and tokens of C and Fortran, well enough to colour them and to click on them.
"use strict";

/**
 * @typedef {{text: string, kind: string, column: number, end: number}} Token Columns count bytes.
 */

const LONGEST_LINE = 4000;
const C_KEYWORDS = new Set(
  `auto break case char const continue default do double else enum extern float for goto if
  inline int long register restrict return short signed sizeof static struct switch typedef
  union unsigned void volatile while`.split(/\s+/),
);
const FORTRAN_KEYWORDS = new Set(
  `allocatable allocate call case character common complex contains continue cycle data
  deallocate dimension do double else elseif end enddo endif exit external forall function go
  goto if implicit integer intent interface logical module none parameter precision print
  program read real return save select stop subroutine then type use where while write`.split(
    /\s+/,
  ),
);
/** A comment, a literal, a word, and anything else. */
const C_TOKEN =
  /(\/\/.*|\/\*.*?(?:\*\/|$))|("(?:\\.|[^"\\])*"?|'(?:\\.|[^'\\])*'?|\.?\d(?:[eEpP][+-]|[\w.])*)|([\w$\x80-\xff]+)|\s+|->|\+\+|--|&&|\|\||(?:<<|>>|[-+*/%&|^<>=!])=?|./gs;
const FORTRAN_TOKEN =
  /(!.*)|("[^"]*"?|'[^']*'?|\d+(?:\.(?![a-z]+\.)\d*)?(?:[ed][+-]?\d+)?)|([\w$\x80-\xff]+)|\s+|\.[a-z]+\.|\*\*|\/\/|::|=>|[<>=/]=|./gis;

class SourceText {
  /** @param {string} path @param {Uint8Array} bytes */
  constructor(path, bytes) {
    this.bytes = bytes;
    this.isFortran = /\.f(\d\d|or|tn|pp|i|h)?$/i.test(path);
    this.isFixedForm = /\.f(77|or|tn|pp)?$/i.test(path);
    /** @type {number[]} of each line, and of one past the last */
    this.starts = [];
    for (let at = 0; at < bytes.length; at = bytes.indexOf(10, at) + 1 || bytes.length)
      this.starts.push(at);
    this.lineCount = this.starts.length;
    this.starts.push(bytes.length);
    this.startsInComment = new Uint8Array(this.lineCount + 1);
    if (!this.isFortran) this.findComments();
  }

  findComments() {
    const {bytes, starts} = this;
    const [slash, star, backslash, quote, apostrophe] = Array.from("/*\\\"'", c => c.charCodeAt(0));
    for (let line = 0, inComment = false; line < this.lineCount; line++) {
      for (let at = starts[line], closer = 0; at < starts[line + 1]; at++) {
        const byte = bytes[at];
        if (closer) {
          if (byte === backslash) at++;
          else if (byte === closer) closer = 0;
        } else if (
          byte === (inComment ? star : slash) &&
          bytes[at + 1] === (inComment ? slash : star)
        ) {
          inComment = !inComment;
          at++;
        } else if (!inComment && (byte === quote || byte === apostrophe)) {
          closer = byte;
        } else if (!inComment && byte === slash && bytes[at + 1] === slash) {
          break;
        }
      }
      this.startsInComment[line + 1] = Number(inComment);
    }
  }

  /**
   * @param {number} index
   * @param {string} line
   * @returns {number} how much of it opens as a comment
   */
  leadingComment(index, line) {
    if (this.isFixedForm && /^[c*]/i.test(line)) return line.length;
    if (!this.startsInComment[index]) return 0;
    return line.includes("*/") ? line.indexOf("*/") + 2 : line.length;
  }

  /** @param {number} index of a line, from 0 @returns {Token[]} */
  tokens(index) {
    const whole = this.bytes.subarray(this.starts[index], this.starts[index + 1]);
    const line = String.fromCharCode(...whole.subarray(0, LONGEST_LINE)).replace(/[\r\n]+$/, "");
    const tokens = /** @type {Token[]} */ ([]),
      skipped = this.leadingComment(index, line);
    const add = (
      /** @type {string} */ kind,
      /** @type {number} */ from,
      /** @type {number} */ to,
    ) =>
      tokens.push({
        text: decodeText(whole.subarray(from, to)),
        kind,
        column: from + 1,
        end: to + 1,
      });
    if (skipped > 0) add("comment", 0, skipped);
    for (const match of line.slice(skipped).matchAll(this.isFortran ? FORTRAN_TOKEN : C_TOKEN)) {
      const [text, comment, literal, word] = match,
        from = skipped + (match.index ?? 0);
      const isKeyword = this.isFortran
        ? FORTRAN_KEYWORDS.has(word?.toLowerCase())
        : C_KEYWORDS.has(word);
      add(
        comment ? "comment" : literal ? "literal" : isKeyword ? "keyword" : "",
        from,
        from + text.length,
      );
    }
    if (whole.length > LONGEST_LINE)
      tokens.push({
        text: " … (cut)",
        kind: "faint",
        column: LONGEST_LINE + 1,
        end: whole.length + 1,
      });
    return tokens;
  }
}
