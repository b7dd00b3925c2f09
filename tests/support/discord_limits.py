"""Discord's limits on one message, checked on what the client would send."""


def check_message(payload):
    embed = payload["embed"]
    assert 0 < len(embed) <= 6000
    assert len(embed.title or "") <= 256 and len(embed.author.name or "") <= 256
    assert len(embed.description or "") <= 4096 and len(embed.footer.text or "") <= 2048
    assert len(embed.fields) <= 25 and all(0 < len(field.value) <= 1024 for field in embed.fields)
    assert len(payload["content"] or "") <= 2000
    rows = payload["view"].to_components() if payload.get("view") else []
    components = [component for row in rows for component in row["components"]]
    ids = [component["custom_id"] for component in components]
    assert len(rows) <= 5 and len(ids) == len(set(ids)) and all(len(each) <= 100 for each in ids)
    for component in components:
        assert len(component.get("label", "")) <= 80 and len(component.get("options", ())) <= 25
