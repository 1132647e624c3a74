/** The Studio's own limits. The engine has those on an answer's text and work. */

/** Bytes that a link may unpack to: more than any link that a chat or a mail would carry whole. */
export const LINK_BYTES = 1024 * 1024;

/** Bytes of a file that is opened, so that one chosen by mistake is refused before it is read. */
export const FILE_BYTES = 32 * 1024 * 1024;
