// The contract's limits that the window and the command line also state. They lie outside it, since it imports zod.

export const MAX_RATING = 5;
/** The rating of a rejected photo, as in XMP. */
export const REJECTED = -1;
/** Photos side by side, unless they are the frames of one stack. */
export const MAX_COMPARED = 4;

/** In pixels, for the longest side of an exported JPEG. */
export const MIN_EXPORT_SIDE = 16;
export const MAX_EXPORT_SIDE = 30_000;

/** In one call: about a screen of them. */
export const MAX_THUMBNAILS = 48;

/** How many results one search may ask for. */
export const MAX_TOP = 100_000;
/** In each group of a search by examples. */
export const MAX_EXAMPLES = 10_000;
/** In each group of a search by region. */
export const MAX_JUDGEMENTS = 1000;
export const MAX_PHRASE_LENGTH = 300;
export const MAX_COLOURS = 5;
export const MAX_CANVAS_PARTS = 16;
/** Of paint, in pixels: three to each cell of a mosaic. */
export const PAINT_SIDE = 48;

/** The root `0`, then a child from 0 to 3 for each of up to three levels. */
export const QUADRANT_NAME = /^0[0-3]{0,3}$/;
export const MAX_QUADRANT_WEIGHT = 1e6;

/** For a picture that the page sends as base64, because it has no path. */
export const MAX_UPLOAD_BYTES = 190_000_000;
export const MAX_UPLOAD_BASE64 = 4 * Math.ceil(MAX_UPLOAD_BYTES / 3);

/** A larger file is streamed, and is read beside the other files, not ahead of them. */
export const LARGE_FILE_BYTES = 256 << 20;
