import { type ReactNode, useState } from 'react';
import type { Settings as Values } from '../../shared/contract/library.ts';
import { runCommand } from '../commands/registry.ts';
import { attempt } from '../engine/edits.ts';
import { useCall } from '../engine/queries.ts';
import { writeSidecars } from '../files/tasks.tsx';
import { deleteFaceData } from '../people/actions.tsx';
import { StreetsSwitch } from '../places/streets.tsx';
import { Button } from '../ui/Button.tsx';
import { Segmented, Switch } from '../ui/controls.tsx';
import { Dialog } from '../ui/Dialog.tsx';
import { MenuButton } from '../ui/Menu.tsx';
import { backUpNow, backupDate, backupLabel, exportData, importData, restoreBackup } from './data.ts';
import { ModelRow } from './ModelRow.tsx';
import styles from './Settings.module.css';

const themes = [
  { value: 'system', label: 'System' },
  { value: 'light', label: 'Light' },
  { value: 'dark', label: 'Dark' },
] as const;

const change = (values: Partial<Values>) => attempt('settings.set', values);

function Row({ title, note, children }: { title: string; note?: string; children: ReactNode }) {
  return (
    <div className={styles.row}>
      <div className={styles.text}>
        {title}
        <small>{note}</small>
      </div>
      {children}
    </div>
  );
}

function Backups() {
  const backups = useCall('backups.list', {}).data ?? [];
  const latest = backups[0] ? `Latest: ${backupDate(backups[0])}` : 'There is none yet.';
  const items = backups.map((backup) => ({ label: backupLabel(backup), run: () => restoreBackup(backup) }));
  const [isBackingUp, setBackingUp] = useState(false);
  async function backUp(): Promise<void> {
    setBackingUp(true);
    await backUpNow();
    setBackingUp(false);
  }
  return (
    <Row title="Backups" note={`Made daily. ${latest}`}>
      <Button isPending={isBackingUp} onPress={backUp}>
        Back up now
      </Button>
      <MenuButton label="Backups" items={items}>
        <Button isDisabled={backups.length === 0}>Restore…</Button>
      </MenuButton>
    </Row>
  );
}

export function Settings({ onClose }: { onClose(): void }) {
  const settings = useCall('settings.get', {}).data;
  const models = useCall('models.list', {}).data ?? [];
  if (!settings) return null;
  return (
    <Dialog title="Settings" size="medium" onClose={onClose}>
      <div className={styles.group}>
        <Row title="Appearance">
          <Segmented
            label="Appearance"
            options={themes}
            value={settings.theme}
            onChange={(theme) => change({ theme })}
          />
        </Row>
        <Switch isSelected={settings.pairRawWithJpeg} onChange={(pairRawWithJpeg) => change({ pairRawWithJpeg })}>
          Show a RAW and its JPEG as one photo
        </Switch>
        <StreetsSwitch />
      </div>

      <h3 className={styles.heading}>
        Models <small>They run on this computer. No photo leaves it.</small>
      </h3>
      <div className={styles.group}>
        {models.map(({ model }) => (
          <ModelRow key={model} model={model} />
        ))}
        <Row title="Face data" note="Every face, and who it is. Tags under People stay.">
          <Button onPress={deleteFaceData}>Delete all…</Button>
        </Row>
      </div>

      <h3 className={styles.heading}>Your ratings, tags and albums</h3>
      <div className={styles.group}>
        <Switch isSelected={settings.writeSidecars} onChange={(on) => change({ writeSidecars: on })}>
          Keep XMP sidecars up to date
          <small>Small files beside your photos, from which other apps read ratings and tags.</small>
        </Switch>
        <Row title="Write all sidecars now" note="The photos themselves are never changed.">
          <Button onPress={() => writeSidecars()}>Write sidecars</Button>
        </Row>
        <Row title="All of it in one file" note="To keep, or to take to another computer.">
          <Button onPress={importData}>Import…</Button>
          <Button onPress={exportData}>Export…</Button>
        </Row>
        <Backups />
      </div>

      <div className={styles.group}>
        <Row title="Version and licences">
          <Button onPress={() => runCommand('about')}>About Tessera</Button>
        </Row>
      </div>
    </Dialog>
  );
}
