import { expect, test, vi } from 'vitest';

async function acceleratorOn(platform: string, press: object) {
  vi.stubGlobal('navigator', { platform });
  vi.resetModules();
  const { acceleratorOf } = await import('../../src/renderer/commands/keys.ts');
  vi.unstubAllGlobals();
  const plain = { key: '', code: '', ctrlKey: false, metaKey: false, altKey: false, shiftKey: false };
  return acceleratorOf({ ...plain, ...press });
}

test.each([
  ['MacIntel', { key: '[', code: 'Digit5', altKey: true }, '['],
  ['MacIntel', { key: ']', code: 'Minus', altKey: true, shiftKey: true }, ']'],
  ['MacIntel', { key: '∞', code: 'Digit5', altKey: true }, 'Alt+5'],
  ['MacIntel', { key: 'ArrowLeft', code: 'ArrowLeft', altKey: true }, 'Alt+Left'],
  ['Linux', { key: '[', code: 'BracketLeft', altKey: true }, 'Alt+['],
  ['Linux', { key: '1', code: 'Digit1', shiftKey: true }, '1'],
  ['Linux', { key: 'я', code: 'KeyZ', ctrlKey: true }, 'CmdOrCtrl+Z'],
])('keys of other layouts reach their commands: %s, %o', async (platform, press, accelerator) => {
  expect(await acceleratorOn(platform, press)).toBe(accelerator);
});
