import { join } from "node:path";
import * as vscode from "vscode";
import { activateAudit } from "./audit/activate";
import { activateCheck } from "./check/activate";
import type { Host } from "./commands";
import { Documents } from "./documents";
import { activateExchange } from "./exchange/activate";
import { JobRunner } from "./jobs";
import { activateJudge } from "./judge/activate";
import { Judging } from "./judge/judging";
import { Keys } from "./judge/keys";
import { activateLabels } from "./labels/activate";
import { Annotator } from "./labels/annotator";
import { Labelling } from "./labels/labelling";
import { activateMethods } from "./methods/activate";
import { activatePanel } from "./panel/activate";
import { activateReport } from "./report/activate";
import { activateReview } from "./review/activate";
import { activateSearch } from "./search/activate";
import type { Services } from "./services";
import { activateTree } from "./tree/activate";
import type { TaskTree } from "./tree/task-tree";
import { activateWorkspace, indexWorkspace, reconsiderAll } from "./workspace/activate";
import { Blindness } from "./workspace/blindness";
import { Navigation } from "./workspace/navigation";
import { QueueBoard } from "./workspace/queue-board";
import { ReviewContextSource } from "./workspace/review-context";
import { TaskNames } from "./workspace/task-names";
import { TaskStore } from "./workspace/task-store";
import { WorkspaceWatcher } from "./workspace/watch";

/** The result is for this project's own tests and benchmarks, and is no public API. */
export function activate(context: vscode.ExtensionContext): Host & { tree: TaskTree } {
  const services = createServices(context);
  const watcher = new WorkspaceWatcher(services);
  const documents = new Documents();
  context.subscriptions.push(watcher, documents, services.tasks, services.jobs, services.log);
  const indexed = indexWorkspace(services, watcher);
  const host: Host = { ...services, context, documents, indexed, panel: activatePanel(context, services) };
  activateWorkspace(host, watcher);
  activateReview(host);
  activateLabels(host);
  activateJudge(host);
  activateSearch(host);
  activateAudit(host);
  activateReport(host);
  activateExchange(host);
  activateCheck(host);
  activateMethods(host);
  return { ...host, tree: activateTree(host) };
}

function createServices(context: vscode.ExtensionContext): Services {
  const state = context.workspaceState;
  const log = vscode.window.createOutputChannel("Trace Judge", { log: true });
  const jobs = new JobRunner(context.asAbsolutePath(join("dist", "job-worker.js")));
  const tasks = new TaskStore(jobs.workerFile, context.storageUri?.fsPath);
  const annotator = new Annotator(context.globalState, () => void reconsiderAll(services));
  const blindness = new Blindness(annotator);
  const names = new TaskNames(tasks, blindness);
  const review = new ReviewContextSource(annotator);
  // The board must hear of a change before the navigation, which asks it who the members are.
  const queues = new QueueBoard(tasks, blindness);
  const navigation = new Navigation({ tasks, queues, blindness, names, review, state });
  const labelling = new Labelling({ tasks, annotator, blindness, names, navigation, log, state });
  const judging = new Judging({ tasks, names, jobs, log, keys: new Keys(context.secrets) });
  const services: Services = {
    log,
    jobs,
    tasks,
    annotator,
    blindness,
    names,
    review,
    queues,
    navigation,
    labelling,
    judging,
  };
  return services;
}
