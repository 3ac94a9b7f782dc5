/** The photos that a search may return. It is shared between searches, so nobody writes to it. */
export interface Scope {
  /** 1 at the id of each such photo. Ids past its end are out of scope. */
  readonly allowed: Uint8Array;
  readonly count: number;
}
