# GoMLX's kernels need this toolchain and experiment; go fetches the toolchain itself.
export GOTOOLCHAIN = go1.27.3
export GOEXPERIMENT = simd
export CGO_ENABLED = 0

# The public review sets, for the targets that measure or train. See docs/development.md.
DATA ?= ../shared/data

VERSION ?= $(shell git describe --tags --always --dirty 2>/dev/null)
BUILD = -trimpath -ldflags '-s -w -X main.release=$(VERSION)'
VENV = .cache/venv
PYTHON = $(VENV)/bin/python
NODE_MODULES = internal/node_modules/.package-lock.json
LLAMA = .cache/llama/bin/llama-server
LINT = .cache/bin/golangci-lint

.PHONY: build demo test test-slow test-browser picture lint install dist bench bench-neural abstractive reproduce sentiment-model clean

build:
	go build $(BUILD) -o bin/ ./cmd/chorus

demo: build
	bin/chorus summarize examples/dashcam.csv

test:
	go test ./...

install:
	go install $(BUILD) ./cmd/chorus

dist:
	scripts/dist.sh $(or $(VERSION),dev) $(BUILD)

# Compares with the Python references, and runs Spark, llama.cpp and real models.
test-slow: $(VENV)/installed
	CHORUS_LLAMA_SERVER=$(abspath $(wildcard $(LLAMA))) CHORUS_PYTHON=$(abspath $(PYTHON)) PATH=$(abspath $(dir $(PYTHON))):$$PATH go test -tags slow -timeout 15m ./...

# Runs the page in Chromium and, if there is one, Firefox.
test-browser: build $(NODE_MODULES)
	node --test-reporter=spec $(ARGS) internal/browsertest/all.test.js

# Takes the README's picture of the sample's report.
picture: build $(NODE_MODULES)
	node internal/browsertest/picture.js docs/report.png

$(NODE_MODULES): internal/package-lock.json
	cd internal && npm ci --silent

lint: $(LINT) $(VENV)/installed $(NODE_MODULES)
	go vet -tags slow ./...
	go vet -tags cuda ./neural/internal/transformer
	GOARCH=arm64 go vet ./internal/matrix
	$(LINT) run
	$(PYTHON) -m ruff check training
	$(PYTHON) -m mypy --config-file training/pyproject.toml --cache-dir .cache/mypy training
	cd internal && npx tsc -p . && npx tsc -p browsertest

bench: build $(VENV)/installed
	go test -run '^$$' -bench . .
	$(PYTHON) bench/speed.py bin/chorus $(DATA)
	PATH=$(abspath $(dir $(PYTHON))):$$PATH go run ./bench/interfaces bin/chorus $(DATA) $(wildcard .cache/abstractive/dialogsum-senti-unilm)

bench-neural: $(VENV)/installed
	$(PYTHON) -m pip install --quiet ctranslate2==4.9.5
	go build -o .cache/bin/ ./bench/neural
	$(PYTHON) bench/neural_speed.py .cache/bin/neural $(DATA)

# Trains and scores UniLM, Senti-UniLM and their baselines: about two hours on two cores. It resumes.
abstractive: build $(VENV)/installed
	$(PYTHON) -m pip install --quiet vaderSentiment==3.3.2
	$(PYTHON) bench/abstractive.py bin/chorus $(DATA) .cache/abstractive $(ARGS)
	$(if $(ARGS),cat .cache/abstractive/results.md,cp .cache/abstractive/results.md internal/eval/reproduce/abstractive.md)

# Reruns the papers' experiments.
reproduce:
	go run ./internal/eval/reproduce $(DATA) docs/results.md

# Makes the built-in model from the public data, and prints its accuracy: about 80 minutes on one core. See training/README.md.
WORK = .cache/training
LABELLED ?= 200000
STUDENT = go run ./training/student
sentiment-model: $(VENV)/installed
	$(PYTHON) training/teachers/examples.py $(DATA) $(WORK)
	$(STUDENT) sentences $(DATA) $(WORK)
	$(PYTHON) training/teachers/meaning.py $(WORK) pieces
	$(STUDENT) vocabulary $(DATA) $(WORK)
	$(PYTHON) training/teachers/meaning.py $(WORK) vectors
	$(STUDENT) meaning $(DATA) $(WORK)
	test -f $(WORK)/english.pt || $(PYTHON) training/teachers/finetune.py $(WORK) english
	$(PYTHON) training/teachers/label.py $(WORK) english $(LABELLED)
	test -f $(WORK)/multilingual.pt || $(PYTHON) training/teachers/finetune.py $(WORK) multilingual
	$(PYTHON) training/teachers/label.py $(WORK) multilingual $(LABELLED)
	$(STUDENT) sentiment $(DATA) $(WORK)
	$(STUDENT) measure $(DATA) $(WORK)
	cp $(WORK)/model.bin internal/model/model.bin
	go run ./training/glossary $(WORK)/examples.jsonl internal/glossary/glossary.bin

$(VENV)/installed: bench/requirements.txt
	python3 -m venv $(VENV)
	$(PYTHON) -m pip install --quiet -r $<
	touch $@

$(LLAMA):
	micromamba create --yes --quiet --prefix $(abspath .cache/llama) --channel conda-forge 'llama.cpp=*=cpu*'

$(LINT):
	GOBIN=$(abspath $(dir $@)) go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v2.15.0

clean:
	rm -rf bin dist .cache internal/node_modules
