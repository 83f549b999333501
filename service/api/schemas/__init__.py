"""marshmallow schemas: they check requests, and describe requests and answers in `openapi.yaml`."""
