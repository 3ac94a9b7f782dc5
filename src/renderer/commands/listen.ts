import { type Command, type CommandId, commands } from '../../shared/commands.ts';
import { desktop } from '../engine/client.ts';
import { acceleratorOf } from './keys.ts';
import { runCommand } from './registry.ts';

const byKey = new Map(Object.entries<Command>(commands).map(([id, { key }]) => [key, id as CommandId]));

const textCommands: CommandId[] = ['undo', 'redo', 'copy', 'selectAll'];
const repeatable: CommandId[] = ['undo', 'redo', 'zoomIn', 'zoomOut', 'moveEarlier', 'moveLater'];

export const isTyping = (): boolean =>
  document.activeElement?.matches('textarea, input:not([type=checkbox], [type=radio], [type=range])') ?? false;

/** A dialog, a menu or a list of options has the keyboard. */
export const isInOverlay = (): boolean => document.querySelector('[role=dialog], [role=menu], select:open') !== null;

/** Whether a command is meant for the text that is being typed or is selected, and not for the photos. */
const actsOnText = (id: CommandId): boolean =>
  isTyping() ? textCommands.includes(id) : id === 'copy' && !getSelection()?.isCollapsed;

function belongsToControl(id: CommandId, accelerator: string): boolean {
  if (actsOnText(id)) return true;
  if (isTyping()) return !accelerator.startsWith('CmdOrCtrl') && id !== 'switchFocus';
  const pressed = document.activeElement?.closest('button, a, summary, [role=treeitem], [role=row]');
  return accelerator === 'Enter' && pressed != null;
}

let borrowed: Record<string, (() => void) | undefined> = {};

/** Takes keys from their commands, until the function that it returns is called. */
export function borrowKeys(actions: Record<string, () => void>): () => void {
  borrowed = actions;
  return () => {
    if (borrowed === actions) borrowed = {};
  };
}

/** Runs commands from the keyboard and the application menu, from now on. */
export function listenForCommands(): void {
  window.addEventListener(
    'keydown',
    (event) => {
      const accelerator = acceleratorOf(event);
      const id = byKey.get(accelerator);
      if (!id || isInOverlay() || belongsToControl(id, accelerator) || (isTyping() && event.key === '/')) return;
      const instead = borrowed[accelerator];
      instead?.();
      if (instead || (event.repeat && !repeatable.includes(id)) || runCommand(id)) {
        event.preventDefault();
        event.stopPropagation();
      }
    },
    { capture: true },
  );
  desktop?.onCommand((id) => {
    // On macOS the editing keys come this way too, after the page has left them alone.
    if (actsOnText(id)) document.execCommand(id);
    else if (!isInOverlay()) runCommand(id);
  });
}
