import { useEffect, useRef } from 'react';
import { MenuTrigger, Popover } from 'react-aria-components';
import { flushSync } from 'react-dom';
import { create } from 'zustand';
import type { MenuEntry } from '../../shared/bridge.ts';
import { desktop } from '../engine/client.ts';
import styles from './Menu.module.css';
import { Menu, type MenuAction, type MenuItems, tidy } from './Menu.tsx';

interface ClientPoint {
  clientX: number;
  clientY: number;
}

const useContextMenu = create<{ shown: (ClientPoint & { items: MenuItems }) | null }>(() => ({ shown: null }));

function toNative(items: MenuItems, actions: MenuAction[]): MenuEntry[] {
  return tidy(items).map((item) => {
    if (item === 'separator') return { type: 'separator' };
    if ('items' in item) return { type: 'submenu', label: item.label, entries: toNative(item.items, actions) };
    const { label, key: accelerator, enabled, checked } = item;
    return { type: 'item', id: String(actions.push(item) - 1), label, accelerator, enabled, checked };
  });
}

/** Native on the desktop, and in the page otherwise. `at` is usually the `contextmenu` event. */
export async function showContextMenu(at: ClientPoint & { preventDefault?(): void }, items: MenuItems): Promise<void> {
  at.preventDefault?.();
  if (!desktop) return useContextMenu.setState({ shown: { clientX: at.clientX, clientY: at.clientY, items } });
  const actions: MenuAction[] = [];
  const chosen = await desktop.showMenu(toNative(items, actions), { x: at.clientX, y: at.clientY });
  if (chosen !== null) actions[Number(chosen)].run();
}

export function showMenuBelow(button: Element, items: MenuItems): Promise<void> {
  const { left, bottom } = button.getBoundingClientRect();
  return showContextMenu({ clientX: left, clientY: bottom + 4 }, items);
}

const close = () => useContextMenu.setState({ shown: null });

/** A right-click beside an open menu goes to what lies there, and never brings up the browser's own menu. */
function moveMenu(event: MouseEvent): void {
  if (event.defaultPrevented || !useContextMenu.getState().shown) return;
  event.preventDefault();
  if (event.button !== 2 || (event.target as Element).closest('[role=menu]')) return;
  flushSync(close);
  document.elementFromPoint(event.clientX, event.clientY)?.dispatchEvent(new MouseEvent('contextmenu', event));
}

export function ContextMenuHost() {
  useEffect(() => {
    window.addEventListener('contextmenu', moveMenu);
    return () => window.removeEventListener('contextmenu', moveMenu);
  }, []);
  const { shown } = useContextMenu();
  const anchor = useRef<HTMLDivElement>(null);
  if (!shown) return null;
  return (
    <>
      <div ref={anchor} style={{ position: 'fixed', left: shown.clientX, top: shown.clientY }} />
      <MenuTrigger isOpen onOpenChange={close}>
        <Popover triggerRef={anchor} className={styles.popover} placement="right top" offset={2} aria-label="Actions">
          <Menu label="Actions" items={shown.items} />
        </Popover>
      </MenuTrigger>
    </>
  );
}
