import { FolderOpen, Image } from 'lucide-react';
import { useEffect, useState } from 'react';
import { desktop } from '../engine/client.ts';
import { useCall } from '../engine/queries.ts';
import { addFolder, chooseAndAddFolder, useFirstRun } from '../folders/actions.tsx';
import { modelPurposes, modelTitles } from '../settings/models.ts';
import { Button } from '../ui/Button.tsx';
import { Checkbox } from '../ui/controls.tsx';
import { baseName, formatBytes } from '../ui/format.ts';
import { Logo } from '../ui/Logo.tsx';
import styles from './Welcome.module.css';

export function Welcome() {
  const suggestion = useCall('folders.suggest', {});
  const models = useCall('models.list', {});
  const offered = models.data?.find(({ model, state }) => model === 'subject' && state === 'absent');
  const [wantsModel, setWantsModel] = useState(true);
  const modelAgreed = offered !== undefined && wantsModel;
  useEffect(() => {
    useFirstRun.setState({ modelAgreed });
    return () => useFirstRun.setState({ modelAgreed: false });
  }, [modelAgreed]);

  if (suggestion.isPending || models.isPending) return null;
  const pictures = suggestion.data?.path;
  return (
    <main className={styles.screen}>
      <div className={styles.card}>
        <Logo size={72} />
        <h1>Welcome to Tessera</h1>
        <p className={styles.lead}>
          Show it a photo and it finds the others. Your files stay where they are, unchanged, and none leaves this
          computer.
        </p>
        <div className={styles.choices}>
          {pictures && (
            <Button variant="primary" large icon={Image} autoFocus onPress={() => addFolder(pictures)}>
              Use my {baseName(pictures)} folder
            </Button>
          )}
          <Button variant={pictures ? 'plain' : 'primary'} large icon={FolderOpen} onPress={() => chooseAndAddFolder()}>
            Choose a folder…
          </Button>
        </div>
        {desktop && <p className={styles.aside}>Or drop a folder anywhere in this window.</p>}
        {offered && (
          <div className={styles.offer}>
            <Checkbox isSelected={wantsModel} onChange={setWantsModel}>
              {modelTitles.subject} ({formatBytes(offered.downloadBytes)} download)
              <small>
                {modelPurposes.subject} The model comes once from huggingface.co and runs on this computer. Without it,
                Tessera matches colour and texture.
              </small>
            </Checkbox>
          </div>
        )}
      </div>
    </main>
  );
}
