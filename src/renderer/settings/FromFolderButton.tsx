import type { ModelStatus } from '../../shared/contract/models.ts';
import { chooseFolder } from '../folders/actions.tsx';
import { Button } from '../ui/Button.tsx';
import { installModel } from './models.ts';

/** Installs a model from files that the user has fetched. */
export function FromFolderButton({ status: { model, title } }: { status: ModelStatus }) {
  async function install() {
    const folder = await chooseFolder(`Choose the folder that holds ${title}`, 'Install');
    if (folder) await installModel(model, folder);
  }
  return (
    <Button variant="quiet" onPress={install}>
      From a folder…
    </Button>
  );
}
