//go:build slow && unix

package main

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"
)

// startDaemon runs a class of Spark's until the test ends, and returns what
// follows ready in its log.
func (b *sparkBench) startDaemon(ready, class string, args ...string) string {
	daemon := exec.CommandContext(b.Context(), "spark-class", append([]string{class, "--host", "127.0.0.1", "--port", "0", "--webui-port", "0"}, args...)...)
	daemon.Env = append(os.Environ(), "SPARK_MASTER_OPTS=-Dspark.master.rest.enabled=false", "SPARK_DAEMON_JAVA_OPTS=-XX:TieredStopAtLevel=1")
	daemon.Cancel, daemon.WaitDelay = func() error { return daemon.Process.Signal(syscall.SIGTERM) }, 20*time.Second
	log, err := daemon.StderrPipe()
	if err == nil {
		err = daemon.Start()
	}
	if err != nil {
		b.Fatal(err)
	}
	b.Cleanup(func() { _ = daemon.Wait() })
	for lines := bufio.NewScanner(log); lines.Scan(); {
		if _, rest, found := strings.Cut(lines.Text(), ready); found {
			go func() { _, _ = io.Copy(io.Discard, log) }()
			return rest
		}
	}
	b.Fatal(class, "ended before it was ready")
	return ""
}

func TestSparkOnACluster(t *testing.T) {
	input, _ := filepath.Abs("../../../shared/data/reviews/restaurants-zomato.csv.gz") // line breaks, quotes and emoji
	if _, err := os.Stat(input); err != nil || os.Getenv("CHORUS_SPARK_CLUSTER") == "" {
		t.Skip("needs CHORUS_SPARK_CLUSTER=1 and the public reviews in ../shared/data")
	}
	b := newSparkBench(t)
	b.master = b.startDaemon("Starting Spark master at ", "org.apache.spark.deploy.master.Master")
	for range 2 {
		b.startDaemon("Successfully registered with master", "org.apache.spark.deploy.worker.Worker", "--cores", "1", "--memory", "1g", "--work-dir", t.TempDir(), b.master)
	}
	out := filepath.Join(t.TempDir(), "out")
	b.agrees(input, out, nil)

	// The third task kills the executor that started it, with its rows half read.
	killed := filepath.Join(b.folder, "killed")
	kill := fmt.Sprintf(`if ! mkdir '%[1]s1' && ! mkdir '%[1]s2' && mkdir '%[1]s3'; then head -c 100000 >/dev/null; executor=$(ps -o ppid= -p $PPID); `+
		`ps -ww -o args= -p $executor | grep -q ExecutorBackend && touch '%[1]s' && kill -9 $executor; exit 1; fi`, killed)
	b.agrees(input, out, nil, "--binary", b.misbehaving(kill))
	if _, err := os.Stat(killed); err != nil {
		t.Error("no executor was killed")
	}

	early := fmt.Sprintf(`if mkdir '%s'; then head -n 100 | '%s' "$@"; exit 0; fi`, filepath.Join(b.folder, "early"), b.binary)
	b.fails("9,954 rows went in", input, out, "--binary", b.misbehaving(early))
}
