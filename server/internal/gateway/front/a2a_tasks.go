package front

import (
	"context"
	"iter"
	"time"

	"github.com/a2aproject/a2a-go/v2/a2a"
)

// GetTask returns a recent task to the principal that it was answered to.
func (a *agent) GetTask(ctx context.Context, query *a2a.GetTaskRequest) (*a2a.Task, error) {
	caller := visitOf(ctx).caller
	if a.seller.Admit(caller) != nil {
		return nil, a2a.ErrUnauthenticated
	}
	kept, found := a.tasks.Get(taskKey{caller.Principal, query.ID})
	if !found {
		return nil, a2a.ErrTaskNotFound
	}
	return kept.task, nil
}

// CancelTask ends a paused task. No other is ever unfinished.
func (a *agent) CancelTask(ctx context.Context, query *a2a.CancelTaskRequest) (*a2a.Task, error) {
	paused, err := a.GetTask(ctx, &a2a.GetTaskRequest{ID: query.ID})
	if err != nil {
		return nil, err
	}
	if paused.Status.State.Terminal() {
		return nil, a2a.ErrTaskNotCancelable
	}
	status := a2a.TaskStatus{State: a2a.TaskStateCanceled, Timestamp: new(time.Now())}
	canceled := &a2a.Task{ID: paused.ID, ContextID: paused.ContextID, Status: status}
	a.tasks.Put(taskKey{visitOf(ctx).caller.Principal, query.ID}, keptTask{task: canceled}, 2*maxIDBytes)
	return canceled, nil
}

// The card offers neither streams, pushes, lists nor an extended card.

func (*agent) ListTasks(context.Context, *a2a.ListTasksRequest) (*a2a.ListTasksResponse, error) {
	return nil, a2a.ErrUnsupportedOperation
}

func (*agent) SubscribeToTask(context.Context, *a2a.SubscribeToTaskRequest) iter.Seq2[a2a.Event, error] {
	return noStream
}

func (*agent) SendStreamingMessage(context.Context, *a2a.SendMessageRequest) iter.Seq2[a2a.Event, error] {
	return noStream
}

func noStream(yield func(a2a.Event, error) bool) { yield(nil, a2a.ErrUnsupportedOperation) }

func (*agent) GetTaskPushConfig(context.Context, *a2a.GetTaskPushConfigRequest) (*a2a.PushConfig, error) {
	return nil, a2a.ErrPushNotificationNotSupported
}

func (*agent) ListTaskPushConfigs(context.Context, *a2a.ListTaskPushConfigRequest) (*a2a.ListTaskPushConfigResponse, error) {
	return nil, a2a.ErrPushNotificationNotSupported
}

func (*agent) CreateTaskPushConfig(context.Context, *a2a.PushConfig) (*a2a.PushConfig, error) {
	return nil, a2a.ErrPushNotificationNotSupported
}

func (*agent) DeleteTaskPushConfig(context.Context, *a2a.DeleteTaskPushConfigRequest) error {
	return a2a.ErrPushNotificationNotSupported
}

func (*agent) GetExtendedAgentCard(context.Context, *a2a.GetExtendedAgentCardRequest) (*a2a.AgentCard, error) {
	return nil, a2a.ErrExtendedCardNotConfigured
}
