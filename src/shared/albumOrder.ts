import type { Sort } from './contract/browse.ts';

export const BY_HAND: Sort = { by: 'manual', descending: false };
