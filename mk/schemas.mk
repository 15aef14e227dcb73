.PHONY: conformance-schemas
conformance: conformance-schemas

conformance-schemas: adcp-sdk ## Validate every kind of response against the official AdCP schemas
	go test -tags conformance -count=1 -v -run TestResponsesMeetTheOfficialSchemas ./composer
