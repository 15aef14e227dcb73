package model

import (
	"encoding/json"
	"strings"

	openai "github.com/sashabaranov/go-openai"
)

// decode finds the JSON object in a reply. Without a schema, models wrap it in thoughts, a
// preamble or a code fence.
func (c *Client) decode(response openai.ChatCompletionResponse, reply any) error {
	choice := response.Choices[0]
	switch {
	case choice.Message.Refusal != "", choice.FinishReason == openai.FinishReasonContentFilter:
		return c.fail(ErrBadReply, "the model refused")
	case choice.FinishReason == openai.FinishReasonLength:
		return c.fail(ErrBadReply, "cut off at the token limit")
	}
	content := choice.Message.Content
	if _, after, thought := strings.Cut(content, "</think>"); thought {
		content = after
	}
	start := strings.IndexByte(content, '{')
	if start < 0 {
		return c.fail(ErrBadReply, "no JSON object")
	}
	if json.NewDecoder(strings.NewReader(content[start:])).Decode(reply) != nil {
		return c.fail(ErrBadReply, "not JSON of the shape asked for")
	}
	return nil
}
