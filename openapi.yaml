openapi: 3.0.3
