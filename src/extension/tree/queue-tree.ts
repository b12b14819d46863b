import * as vscode from "vscode";
import type { TaskList } from "../../core/browse/task-list";
import { whole } from "../../core/text";
import { withoutIcons } from "../notify";
import type { Services } from "../services";
import { throttled } from "../throttle";
import { RowCommand } from "./row-command";

const REDRAW_MS = 250;

const ICONS: Record<TaskList["kind"], string> = {
  all: "list-unordered",
  unlabelled: "circle-large-outline",
  queue: "inbox",
  audit: "eye-closed",
  search: "search",
  selection: "table",
};

/** The Queues view. Each node is a list's id. */
export class QueueTree implements vscode.TreeDataProvider<string>, vscode.Disposable {
  private readonly changes = new vscode.EventEmitter<undefined>();
  readonly onDidChangeTreeData = this.changes.event;
  private readonly view: vscode.TreeView<string>;
  private readonly onClick: RowCommand;
  private drawnQueue: string | undefined;

  constructor(private readonly services: Services) {
    this.view = vscode.window.createTreeView("traceJudge.queues", { treeDataProvider: this });
    this.onClick = new RowCommand(this.view, "traceJudge.openQueue");
    const redraw = throttled(() => this.redraw(), REDRAW_MS);
    services.queues.onDidChange(redraw);
    services.navigation.onDidChange(redraw);
  }

  /** The spot-check queues are always listed; the rarer ones only while they have something in them. */
  getChildren(node?: string): string[] {
    const { queues, navigation, tasks } = this.services;
    if (node !== undefined || tasks.size === 0) return [];
    const isListed = ({ id, kind }: TaskList): boolean =>
      kind !== "queue" ||
      id.includes("false-") ||
      id === navigation.queue.id ||
      queues.membersOf(id).size > 0;
    return queues.lists.filter(isListed).map(({ id }) => id);
  }

  getParent(): undefined {
    return undefined;
  }

  getTreeItem(id: string): vscode.TreeItem {
    const { queues, navigation } = this.services;
    const list = queues.find(id);
    if (!list) return { id, label: "Removed" };
    const isCurrent = id === navigation.queue.id;
    const size = whole(queues.membersOf(id).size);
    return {
      id,
      label: withoutIcons(list.title),
      description: size,
      tooltip: list.description,
      contextValue: `queue.${list.kind}`,
      iconPath: new vscode.ThemeIcon(isCurrent ? "arrow-right" : ICONS[list.kind]),
      command: this.onClick.command,
      accessibilityInformation: { label: `${list.title}, ${size}${isCurrent ? ", current" : ""}` },
    };
  }

  dispose(): void {
    this.onClick.dispose();
    this.view.dispose();
  }

  /** A queue can be opened from elsewhere, and the row last clicked must not go on looking current. */
  private redraw(): void {
    const { id } = this.services.navigation.queue;
    const [selected = id] = this.view.selection;
    const isOpenedElsewhere = id !== this.drawnQueue && id !== selected;
    this.drawnQueue = id;
    this.changes.fire(undefined);
    if (this.view.visible && isOpenedElsewhere) this.view.reveal(id).then(undefined, () => undefined);
  }
}
