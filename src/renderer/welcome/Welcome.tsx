import { FolderOpen, HardDriveDownload, Image } from 'lucide-react';
import { useEffect, useState } from 'react';
import type { ModelName } from '../../shared/contract/models.ts';
import { runCommand } from '../commands/registry.ts';
import { desktop } from '../engine/client.ts';
import { useCall } from '../engine/queries.ts';
import { addFolder, chooseAndAddFolder, useFirstRun } from '../folders/actions.tsx';
import { modelPurposes, modelTitles } from '../settings/models.ts';
import { Button } from '../ui/Button.tsx';
import { Checkbox } from '../ui/controls.tsx';
import { baseName, formatBytes } from '../ui/format.ts';
import { Logo } from '../ui/Logo.tsx';
import { Abilities } from './Abilities.tsx';
import styles from './Welcome.module.css';

const OFFERS: Partial<Record<ModelName, string>> = {
  subject: 'Without it, Tessera matches colour and texture.',
  faces: 'Settings can delete all face data.',
};

export function Welcome() {
  const suggestion = useCall('folders.suggest', {});
  const models = useCall('models.list', {});
  const offered = models.data?.filter(({ model, state }) => model in OFFERS && state === 'absent') ?? [];
  // Faces are personal data, so that offer starts unticked.
  const [wanted, setWanted] = useState<Partial<Record<ModelName, boolean>>>({ subject: true });
  useEffect(() => {
    useFirstRun.setState({ agreed: offered.map(({ model }) => model).filter((model) => wanted[model]) });
    return () => useFirstRun.setState({ agreed: [] });
  });

  if (suggestion.isPending || models.isPending) return null;
  const pictures = suggestion.data?.path;
  return (
    <main className={styles.screen}>
      <div className={styles.welcome}>
        <div>
          <header className={styles.greeting}>
            <Logo size={64} />
            <h1>Welcome to Tessera</h1>
            <p className={styles.lead}>It finds your photos by what they show.</p>
          </header>
          <Abilities />
        </div>
        <div className={styles.start}>
          <h2>Where are your photos?</h2>
          <p className={styles.promise}>They stay where they are, unchanged, and none leaves this computer.</p>
          {pictures && (
            <Button variant="primary" large icon={Image} autoFocus onPress={() => addFolder(pictures)}>
              Use my {baseName(pictures)} folder
            </Button>
          )}
          <Button variant={pictures ? 'plain' : 'primary'} large icon={FolderOpen} onPress={() => chooseAndAddFolder()}>
            Choose a folder…
          </Button>
          <Button variant="quiet" icon={HardDriveDownload} onPress={() => runCommand('importPhotos')}>
            Import from a card…
          </Button>
          {desktop && <p className={styles.aside}>Or drop a folder anywhere in this window.</p>}
          {offered.length > 0 && (
            <div className={styles.offer}>
              {offered.map(({ model, downloadBytes }) => (
                <Checkbox
                  key={model}
                  isSelected={wanted[model] === true}
                  onChange={(is) => setWanted({ ...wanted, [model]: is })}
                >
                  {modelTitles[model]} ({formatBytes(downloadBytes)} download)
                  <small>
                    {modelPurposes[model]} {OFFERS[model]}
                  </small>
                </Checkbox>
              ))}
              <small>Each model comes once from huggingface.co and runs on this computer.</small>
            </div>
          )}
        </div>
      </div>
    </main>
  );
}
