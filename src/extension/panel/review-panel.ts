import { createBirpc, type BirpcReturn } from "birpc";
import * as vscode from "vscode";
import { messageOf, UserError } from "../../core/errors";
import { withErrorText, type HostApi, type ViewApi, type ViewCommand, type Viewport } from "../../protocol";
import type { ReviewTarget, Services } from "../services";
import { DocumentPair } from "./document-pair";
import type { DocumentThread } from "./document-thread";
import { NextPage } from "./next-page";
import { openingOf } from "./opening";
import { describeVisit, newVisit, type Visit } from "./page";
import { dirOf, documentRequest } from "./targets";

/** Long enough for the webview to paint before anything else is asked of it or of the workbench. */
const FOLLOW_UP_DELAY_MS = 60;

export interface PanelParts {
  services: Services;
  tab: vscode.WebviewPanel;
  workerFile: string;
  isBeside: boolean;
  requests: (panel: ReviewPanel) => HostApi;
  onOpen: (target: ReviewTarget) => void;
}

/** One webview, reused for trace after trace. */
export class ReviewPanel implements vscode.Disposable {
  private readonly view: BirpcReturn<ViewApi, HostApi>;
  visit: Visit | undefined;
  /** Unset while there is no webview to draw in: before it loads, and while its tab is hidden. */
  viewport: Viewport | undefined;
  private previous: Visit | undefined;
  private readonly documents: DocumentPair;
  private readonly next: NextPage;

  constructor(private readonly parts: PanelParts) {
    const { tab } = parts;
    this.documents = new DocumentPair(parts.workerFile);
    this.next = new NextPage(parts.services, this.documents);
    this.view = createBirpc<ViewApi, HostApi>(parts.requests(this), {
      post: (message) => tab.webview.postMessage(message),
      on: (receive) => tab.webview.onDidReceiveMessage(receive),
      serialize: withErrorText,
      eventNames: ["leave", "show", "prepare", "turn", "update", "fail", "run"],
      onGeneralError: (error) => (parts.services.log.error(error), true),
    });
  }

  get tab(): vscode.WebviewPanel {
    return this.parts.tab;
  }

  /** Whether a change to that task bears on what the webview holds. */
  holdsAny(dirs: readonly string[]): boolean {
    return [dirOf(this.visit?.target), this.next.dir].some((dir) => dir && dirs.includes(dir));
  }

  /** A decision may arrive just after its trace was replaced, and still belongs to it. */
  visitOf(id: number): Required<Pick<Visit, "shown">> & Visit {
    const visit = [this.visit, this.previous].find((each) => each?.id === id);
    if (!visit?.shown) throw new UserError("That trace is no longer on screen.");
    return { ...visit, shown: visit.shown };
  }

  /** When resuming, the webview goes back to its place, which a preview of the trace's start may not hold. */
  async open(target: ReviewTarget, { resumes = false } = {}): Promise<void> {
    const { services, isBeside, onOpen } = this.parts;
    const request = documentRequest(services, target);
    const prepared = this.next.take(dirOf(target), request, this.viewport);
    const thread = this.documents.open(request, !resumes);
    if (this.visit?.shown) this.previous = this.visit;
    const visit = (this.visit = prepared ?? newVisit({ target, request, thread, isBeside }));
    if (this.viewport) void (prepared ? this.view.turn() : this.view.leave());
    onOpen(target);
    if (prepared) this.followUpSoon(visit);
    else await this.show();
  }

  /** Sends the page with its first rows. */
  async show(): Promise<void> {
    const { visit, viewport } = this;
    // A webview that has loaded anew holds no prepared page.
    this.next.forget();
    if (!visit || !viewport) return;
    await this.whileCurrent(visit, async () => {
      const { shown, opening } = await openingOf(this.parts.services, visit, viewport);
      if (this.visit !== visit) return;
      visit.shown = shown;
      void this.view.show(opening);
      this.followUpSoon(visit);
    });
  }

  /** Sends whatever has changed about the task. A trace that changed on disk is read again. */
  async refresh(): Promise<void> {
    const { visit } = this;
    if (!visit?.shown || !this.viewport) return;
    await this.whileCurrent(visit, async () => {
      const { services } = this.parts;
      const { thread } = visit;
      if (!thread.holds(documentRequest(services, visit.target)))
        return this.open(visit.target, { resumes: true });
      const shown = await describeVisit(services, visit);
      if (this.visit !== visit || visit.thread !== thread) return;
      const isChanged = JSON.stringify(shown.page) !== JSON.stringify(visit.shown?.page);
      visit.shown = shown;
      if (isChanged) void this.view.update(shown.page);
      this.tab.title = shown.page.title;
      // Until the rules have run, the spare thread may be needed for this trace.
      if (shown.page.analysis)
        this.prepareNext(visit).catch((error: unknown) => services.log.warn(messageOf(error)));
    });
  }

  /** The thread that holds all of the trace, once one does. */
  whole(visit: Visit): Promise<DocumentThread> {
    if (visit.whole) return visit.whole;
    const { target, request } = visit;
    visit.whole = this.documents.complete(request).then((thread) => (visit.thread = thread));
    if ("dir" in target && request.sharedAs) {
      const scanning = visit.whole.then(({ document }) => document.scanSummary());
      this.parts.services.tasks.index.adoptScan(target.dir, request.sharedAs, scanning);
    }
    return visit.whole;
  }

  /** A hidden tab has no trace on screen to act on, so the command only brings it back. */
  run(command: ViewCommand): void {
    if (this.viewport) void this.view.run(command);
  }

  dispose(): void {
    this.visit = this.viewport = undefined;
    this.documents.dispose();
  }

  private followUpSoon(visit: Visit): void {
    const followUp = async (): Promise<void> => {
      this.tab.title = visit.shown?.page.title ?? this.tab.title;
      await this.whole(visit);
      await this.refresh();
    };
    setTimeout(() => void this.whileCurrent(visit, followUp), FOLLOW_UP_DELAY_MS);
  }

  private async prepareNext({ target, isBeside }: Visit): Promise<void> {
    const dir = isBeside ? undefined : this.parts.services.navigation.neighbour(dirOf(target), 1);
    const opening = dir && this.viewport && (await this.next.prepare(dir, this.viewport));
    if (opening) void this.view.prepare(opening);
  }

  /** A failure matters only if the annotator is still waiting for that trace. */
  private async whileCurrent(visit: Visit, work: () => Promise<void>): Promise<void> {
    try {
      if (this.visit === visit) await work();
    } catch (error) {
      if (this.visit !== visit) return;
      this.parts.services.log.error(messageOf(error));
      void this.view.fail(messageOf(error));
    }
  }
}
