/** What a system keeps with a file or folder beside its contents, such as the Finder's tags. */
export interface AttributeStore {
  /** Empty on a drive that has no such thing. */
  list(path: string): Promise<string[]>;
  read(path: string, name: string): Promise<Buffer | null>;
  write(path: string, name: string, value: Buffer): Promise<void>;
  /** Matches what the system notes for itself, and nobody would miss. */
  systemNotes: RegExp;
}
