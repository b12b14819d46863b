import type { Opening, Viewport } from "../../protocol";
import type { Services } from "../services";
import type { DocumentPair } from "./document-pair";
import type { DocumentRequest } from "./document-thread";
import { openingOf } from "./opening";
import { newVisit, type Visit } from "./page";
import { dirOf, documentRequest } from "./targets";

/** The next task's page, made while the annotator reads, so that a label key has only to turn to it. */
export class NextPage {
  private prepared: { visit: Visit; basis: unknown[] } | undefined;

  constructor(
    private readonly services: Services,
    private readonly documents: DocumentPair,
  ) {}

  get dir(): string | undefined {
    return dirOf(this.prepared?.visit.target);
  }

  /** Resolves with what to send to the webview, unless it has that already or the trace is too large. */
  async prepare(dir: string, viewport: Viewport): Promise<Opening | undefined> {
    const request = documentRequest(this.services, { dir });
    if (this.standsFor(dir, request, viewport)) return undefined;
    const thread = this.documents.prefetch(request);
    this.forget();
    if (!thread) return undefined;
    const visit = newVisit({ target: { dir }, request, thread, isBeside: false });
    this.prepared = { visit, basis: this.basisOf(dir, viewport) };
    const { shown, opening } = await openingOf(this.services, visit, viewport);
    if (this.prepared?.visit !== visit) return undefined;
    visit.shown = shown;
    return opening;
  }

  /** The prepared visit, if it is of that task and still true. Either way, none is prepared afterwards. */
  take(dir: string | undefined, request: DocumentRequest, viewport: Viewport | undefined): Visit | undefined {
    const visit =
      dir && viewport && this.standsFor(dir, request, viewport) ? this.prepared?.visit : undefined;
    this.forget();
    return visit?.shown && visit;
  }

  forget(): void {
    this.prepared = undefined;
  }

  private standsFor(dir: string, request: DocumentRequest, viewport: Viewport): boolean {
    const { prepared } = this;
    return (
      prepared?.visit.thread.holds(request) === true &&
      this.basisOf(dir, viewport).every((part, index) => part === prepared.basis[index])
    );
  }

  /** What must not be out of date for even a moment. The refresh after every opening corrects the rest. */
  private basisOf(dir: string, { columns, writesOnly }: Viewport): unknown[] {
    const { tasks, blindness, navigation } = this.services;
    const record = tasks.require(dir);
    return [record, blindness.hides(record), navigation.order, columns, writesOnly];
  }
}
