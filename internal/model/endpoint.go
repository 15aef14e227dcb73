package model

import (
	"cmp"
	"errors"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"unicode"

	openai "github.com/sashabaranov/go-openai"
)

const (
	openAIURL = "https://api.openai.com/v1"
	// azureVersion is the first generally available version with structured output.
	azureVersion  = "2024-10-21"
	maxReplyBytes = 256 << 10
)

var azureHosts = []string{
	".openai.azure.com", ".openai.azure.us", ".openai.azure.cn", ".cognitiveservices.azure.com",
	".services.ai.azure.com", ".api.cognitive.microsoft.com",
}

type endpoint struct {
	config      openai.ClientConfig
	model, host string
}

// resolve accepts a URL as providers show it: a bare host, a base, or the whole address of the call.
// Its errors never repeat the URL, which may hold a password.
func resolve(config Config) (endpoint, error) {
	name, key := strings.TrimSpace(config.Name), strings.TrimSpace(config.Key)
	if strings.ContainsFunc(key, unicode.IsControl) {
		return endpoint{}, errors.New("the model's key holds a line break or another control character")
	}
	raw := strings.TrimSpace(config.URL)
	if raw == "" && name == "" {
		return endpoint{}, errors.New("a model needs a URL or a name")
	}
	address, err := url.Parse(cmp.Or(raw, openAIURL))
	if err != nil || address.Hostname() == "" || (address.Scheme != "http" && address.Scheme != "https") {
		return endpoint{}, errors.New("the model's URL must start with http:// or https:// and name a host, as in http://127.0.0.1:8080/v1")
	}
	version := address.Query().Get("api-version")
	path := strings.TrimSuffix(strings.TrimRight(address.Path, "/"), "/chat/completions")
	root, deployment, deployed := strings.Cut(path, "/openai/deployments/")
	onAzure := slices.ContainsFunc(azureHosts, func(suffix string) bool {
		return strings.HasSuffix(strings.ToLower(address.Hostname()), suffix)
	})
	base := url.URL{Scheme: address.Scheme, User: address.User, Host: address.Host}

	// Azure's /openai/v1 speaks plain OpenAI, key and all.
	if deployed || (onAzure || version != "") && !strings.HasSuffix(path, "/v1") {
		deployment = cmp.Or(deployment, name)
		if deployment == "" {
			return endpoint{}, errors.New("an Azure model needs its deployment's name, as the model's name or in the URL")
		}
		base.Path = strings.TrimSuffix(root, "/openai")
		azure := openai.DefaultAzureConfig(key, base.String())
		azure.APIVersion = cmp.Or(version, azureVersion)
		azure.AzureModelMapperFunc = func(string) string { return url.PathEscape(deployment) }
		return endpoint{azure, cmp.Or(name, deployment), address.Host}, nil
	}
	base.Path = cmp.Or(path, "/v1")
	plain := openai.DefaultConfig(key)
	plain.BaseURL = base.String()
	return endpoint{plain, name, address.Host}, nil
}

// doer adds what go-openai lacks: a time-out and a limit on the reply's size.
type doer struct{ client http.Client }

func newDoer(client *http.Client) *doer {
	d := &doer{}
	if client != nil {
		d.client = *client
	}
	d.client.Timeout = cmp.Or(d.client.Timeout, defaultTimeout)
	// A redirect would carry Azure's key header to another host.
	d.client.CheckRedirect = func(*http.Request, []*http.Request) error { return errRedirect }
	return d
}

func (d *doer) Do(request *http.Request) (*http.Response, error) {
	response, err := d.client.Do(request)
	if err != nil {
		return nil, err
	}
	response.Body = http.MaxBytesReader(nil, response.Body, maxReplyBytes)
	return response, nil
}
