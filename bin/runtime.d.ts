export const OLDEST_NODE_TARGET: string;
