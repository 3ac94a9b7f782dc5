import { useEffect, useState } from 'react';
import { desktop } from '../engine/client.ts';
import { addFolder, chooseAndAddFolder } from '../folders/actions.tsx';
import { searchWithFiles } from '../search/query/outside.ts';
import { toastError } from '../ui/toast.tsx';
import styles from './App.module.css';

async function take({ items }: DataTransfer): Promise<void> {
  const filesOf = (folders: boolean) =>
    [...items].flatMap((item) => (Boolean(item.webkitGetAsEntry()?.isDirectory) === folders && item.getAsFile()) || []);
  const [folders, pictures] = [filesOf(true), filesOf(false)];
  if (folders.length === 0) return searchWithFiles(pictures);
  if (!desktop) return chooseAndAddFolder('A browser does not tell where a dropped folder is. Choose it here.');
  for (const folder of folders) await addFolder(desktop.pathOf(folder));
}

/** Takes the folders and pictures that are dropped anywhere that has no use of its own for them. */
export function FileDrop() {
  const [over, setOver] = useState(false);
  useEffect(() => {
    const listening = new AbortController();
    const isOurs = (event: DragEvent) =>
      !event.defaultPrevented && event.dataTransfer?.types.includes('Files') === true;
    function hover(event: DragEvent) {
      setOver(isOurs(event));
      if (isOurs(event)) event.preventDefault();
    }
    function drop(event: DragEvent) {
      setOver(false);
      if (!event.dataTransfer || !isOurs(event)) return;
      event.preventDefault();
      take(event.dataTransfer).catch(toastError);
    }
    window.addEventListener('dragover', hover, listening);
    window.addEventListener('dragleave', (event) => event.relatedTarget || setOver(false), listening);
    window.addEventListener('drop', drop, listening);
    return () => listening.abort();
  }, []);
  return (
    over && (
      <div className={styles.drop}>
        <p>Drop a folder to add it, or a picture to find photos like it</p>
      </div>
    )
  );
}
