import { basename } from 'node:path';

/**
 * Gives `to` the extended attributes of `from`, and reads them back. Fails where one that the user could miss has not
 * arrived. Returns whether there were any.
 */
export async function copyAttributes(from: string, to: string): Promise<boolean> {
  const { store } = await (process.platform === 'win32' ? import('./windows.ts') : import('./unix.ts'));

  async function arrives(name: string): Promise<boolean> {
    const value = await store.read(from, name);
    if (!value) return false;
    await store.write(to, name, value);
    return (await store.read(to, name))?.equals(value) ?? false;
  }

  const names = await store.list(from);
  for (const name of names) {
    if ((await arrives(name).catch(() => false)) || store.systemNotes.test(name)) continue;
    throw new Error(
      `“${basename(from)}” has an extended attribute, ${name}, that the other drive did not take. It would be lost.`,
    );
  }
  return names.length > 0;
}
