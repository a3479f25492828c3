//! What `lozenge serve` answers, and what it refuses.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::Child;
use std::time::Duration;

use serde_json::{Value, json};

use crate::support::Folder;

const CHART: &str = "steps:\r\n- output: 1\r\n";

pub struct Served {
    folder: Folder,
    server: Child,
    host: String,
}

impl Served {
    pub fn new(name: &str, content: &str) -> Self {
        Self::of(Folder::new().with(name, content).with("private.txt", "private"), name)
    }

    fn of(folder: Folder, name: &str) -> Self {
        let mut server =
            folder.command(&["serve", name, "--port", "0", "--no-open"]).spawn().unwrap();
        let mut address = String::new();
        BufReader::new(server.stdout.as_mut().unwrap()).read_line(&mut address).unwrap();
        let host = address.trim().strip_prefix("http://").unwrap().trim_end_matches('/').to_owned();
        assert!(host.starts_with("127.0.0.1:"), "{host}");
        Self { folder, server, host }
    }

    /// The status and the body. `HOST` in the headers stands for the server's own address.
    fn request(&self, line: &str, headers: &str, body: &str) -> (u16, String) {
        let (mut stream, headers) = (self.connect(), headers.replace("HOST", &self.host));
        write!(stream, "{line} HTTP/1.0\r\n{headers}Content-Length: {}\r\n\r\n{body}", body.len())
            .unwrap();
        let mut response = String::new();
        stream.read_to_string(&mut response).unwrap();
        (response[9..12].parse().unwrap(), response.split_once("\r\n\r\n").unwrap().1.to_owned())
    }

    fn connect(&self) -> TcpStream {
        let stream = TcpStream::connect(&self.host).unwrap();
        // So that a server that stalls fails the test, and does not hang it.
        stream.set_read_timeout(Some(Duration::from_secs(60))).unwrap();
        stream
    }

    /// Sends a request with no body on a connection that stays open, and gives the status line.
    fn status_on(&self, mut stream: &TcpStream, line: &str, headers: &str) -> String {
        write!(stream, "{line} HTTP/1.1\r\nHost: {}\r\n{headers}\r\n", self.host).unwrap();
        BufReader::new(stream).lines().next().unwrap().unwrap()
    }

    pub fn send(&self, path: &str, message: Value) -> Value {
        let headers = "Host: HOST\r\nOrigin: http://HOST\r\nContent-Type: application/json\r\n";
        let (status, reply) = self.request(&format!("POST {path}"), headers, &message.to_string());
        assert_eq!(status, 200, "{reply}");
        serde_json::from_str(&reply).unwrap()
    }
}

impl Drop for Served {
    fn drop(&mut self) {
        self.server.kill().and_then(|()| self.server.wait()).ok();
    }
}

#[test]
fn only_its_own_page_is_answered() {
    let served = Served::new("chart.yaml", CHART);
    let requests = [
        ("GET /", "Host: HOST\r\n", 200),
        ("GET /", "Host: elsewhere.example\r\n", 403),
        ("GET /", "Host: localhost:1\r\n", 403),
        ("GET /", "", 403),
        (
            "POST /file",
            "Host: HOST\r\nOrigin: http://elsewhere.example\r\nContent-Type: application/json\r\n",
            403,
        ),
        ("POST /file", "Host: HOST\r\nOrigin: null\r\nContent-Type: application/json\r\n", 403),
        ("POST /file", "Host: HOST\r\nContent-Type: text/plain\r\n", 415),
        ("GET /file", "Host: HOST\r\n", 404),
        ("GET /private.txt", "Host: HOST\r\n", 404),
        ("GET /../private.txt", "Host: HOST\r\n", 404),
    ];
    for (line, headers, status) in requests {
        assert_eq!(
            served.request(line, headers, r#"{"do": "read"}"#).0,
            status,
            "{line} {headers}"
        );
    }
}

#[test]
fn a_save_keeps_line_ends_and_never_goes_over_a_newer_version() {
    let served = Served::new("chart.yaml", CHART);
    let save = |text: &str, version: &Value| {
        served.send("/file", json!({ "do": "save", "text": text, "version": version }))
    };
    let first = served.send("/file", json!({ "do": "read" }))["version"].clone();
    let second = save("steps:\n- output: 2\n", &first)["version"].clone();
    assert_eq!(served.folder.read("chart.yaml"), "steps:\r\n- output: 2\r\n");

    std::fs::write(served.folder.path("chart.yaml"), "newer").unwrap();
    assert!(save("older", &second)["error"].as_str().unwrap().contains("has changed"));
    assert_eq!(served.folder.read("chart.yaml"), "newer");
}

#[test]
fn a_flowgorithm_file_opens_as_yaml_and_is_never_written_over() {
    let xml = r#"<flowgorithm><function name="Main" type="None"><body><output expression="1 + 2"/></body></function></flowgorithm>"#;
    let served = Served::new("chart.fprg", xml);
    let file = served.send("/file", json!({ "do": "read" }));
    let decoded = served.send(
        "/session/a",
        json!({ "do": "decode", "name": file["name"], "bytes": file["bytes"] }),
    );
    assert_eq!(decoded, json!({ "text": "steps:\n  - output: 1 + 2\n", "converted": true }));
    assert!(served.send("/file", json!({ "do": "save", "text": "", "version": file["version"] }))["error"].is_string());
    assert_eq!(served.folder.read("chart.fprg"), xml);
}

#[test]
fn each_page_has_its_own_run_and_every_format_downloads() {
    let served = Served::new("chart.yaml", CHART);
    served.send(
        "/session/a",
        json!({ "do": "load", "name": "chart.yaml", "text": CHART, "seed": 1 }),
    );
    let forward = json!({ "do": "forward", "steps": 10 });
    assert_eq!(served.send("/session/a", forward.clone())["console"], "1\n");
    assert!(served.send("/session/b", forward)["error"].is_string());

    let formats = served.send("/session/a", json!({ "do": "catalogue" }))["formats"]
        .as_array()
        .unwrap()
        .clone();
    assert_eq!(formats.len(), 10);
    for format in formats {
        let download =
            served.send("/session/a", json!({ "do": "download", "format": format["name"] }));
        assert!(
            download["bytes"].as_str().is_some_and(|bytes| !bytes.is_empty()),
            "{format}: {download}"
        );
    }
}

#[test]
fn twenty_connections_that_are_opened_together_are_all_answered() {
    let served = Served::new("chart.yaml", CHART);
    let streams = Vec::from_iter((0..20).map(|_| served.connect()));
    // The last goes first, and all stay open, as a browser's do.
    for stream in streams.iter().rev() {
        assert_eq!(served.status_on(stream, "GET /", ""), "HTTP/1.1 200 OK");
    }
}

#[test]
fn a_message_that_is_too_large_is_refused_and_the_server_goes_on() {
    let served = Served::new("chart.yaml", CHART);
    let headers = "Content-Type: application/json\r\nContent-Length: 1000000000000000\r\n";
    let status = served.status_on(&served.connect(), "POST /file", headers);
    assert_eq!(status, "HTTP/1.1 413 Payload Too Large");
    assert_eq!(served.send("/file", json!({"do": "read"}))["name"], "chart.yaml");
}

#[test]
fn it_says_why_it_stops_when_its_address_cannot_be_printed() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let folder = Folder::new();
    let ended =
        folder.command(&["serve", "--port", "0", "--no-open"]).stdout(writer).output().unwrap();
    assert_eq!(ended.status.code(), Some(2));
    assert!(ended.stderr.starts_with(b"error: cannot print the address: "), "{ended:?}");
}

#[test]
fn a_new_file_is_made_by_its_first_save_and_again_when_it_has_been_deleted() {
    let served = Served::of(Folder::new(), "new.yaml");
    let file = served.send("/file", json!({ "do": "read" }));
    assert_eq!((&file["is_missing"], &file["can_save"]), (&json!(true), &json!(true)));
    let mut version = file["version"].clone();
    for _ in 0..2 {
        assert!(!served.folder.path("new.yaml").exists());
        let save = json!({ "do": "save", "text": "steps: []\n", "version": version });
        version = served.send("/file", save)["version"].clone();
        assert_eq!(served.folder.read("new.yaml"), "steps: []\n");
        std::fs::remove_file(served.folder.path("new.yaml")).unwrap();
    }
}

#[test]
fn a_name_that_is_more_likely_mistyped_than_new_is_refused() {
    for name in ["guess-the-numbr", "nowhere/new.yaml", "new.fprg"] {
        let ended = Folder::new().command(&["serve", name, "--port", "0"]).output().unwrap();
        assert_eq!(ended.status.code(), Some(2), "{ended:?}");
        assert!(String::from_utf8_lossy(&ended.stderr).contains(name), "{ended:?}");
    }
}

#[test]
fn a_save_keeps_the_encoding_and_refuses_what_could_not_be_read_again() {
    let utf_16 = |text: &str| Vec::from_iter(text.encode_utf16().flat_map(u16::to_le_bytes));
    let encodings: [fn(&str) -> Vec<u8>; 2] = [|text| text.into(), utf_16];
    let served = Served::new("chart.yaml", "");
    let path = served.folder.path("chart.yaml");
    let save = |text: &str| {
        let version = served.send("/file", json!({ "do": "read" }))["version"].clone();
        served.send("/file", json!({ "do": "save", "text": text, "version": version }))
    };
    for encode in encodings {
        std::fs::write(&path, encode("\u{feff}steps:\r\n")).unwrap();
        save("# é\nsteps: []\n");
        assert!(save(&"#".repeat(5_000_000))["error"].as_str().unwrap().contains("4 MB"));
        assert_eq!(std::fs::read(&path).unwrap(), encode("\u{feff}# é\r\nsteps: []\r\n"));
    }
}
