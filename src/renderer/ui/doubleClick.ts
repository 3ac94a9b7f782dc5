/** The systems' usual double-click interval. */
export const DOUBLE_CLICK_MS = 500;
