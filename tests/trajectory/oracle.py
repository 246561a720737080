"""LAformer transcribed plainly from its description, on padded batches and PyTorch's own layers.

It shares no code with mmped, and takes the authors' tensors under their own names. Padding is
masked throughout, so a scene's result does not depend on its batch.
"""

import torch
import torch.nn.functional as F
from torch import nn


class Block(nn.Module):
    def __init__(self, given, width):
        super().__init__()
        self.linear, self.layer_norm = nn.Linear(given, width), nn.LayerNorm(width)

    def forward(self, x):
        return F.relu(self.layer_norm(self.linear(x)))


def dec(width, heads, depth=1):
    layer = nn.TransformerDecoderLayer(width, heads, width, dropout=0.1, batch_first=True)
    return nn.TransformerDecoder(layer, depth)


def lnr(given, width):
    return [nn.Linear(given, width), nn.LayerNorm(width), nn.ReLU()]


def holder(**modules):
    return nn.ModuleDict(modules)


class Polylines(nn.Module):
    def __init__(self, width, residual):
        super().__init__()
        self.residual = residual
        self.layer_0, self.layer_0_again = Block(32, width), Block(width, width)
        self.GRU = nn.GRU(width, width, 2, batch_first=True)

    def forward(self, rows, sizes):
        batch, count = rows.shape[:2]
        u = self.layer_0(rows.flatten(0, 1))
        states, _ = self.GRU(u + self.layer_0_again(u) if self.residual else self.layer_0_again(u))
        states = states.unflatten(0, (batch, count))
        padding = torch.arange(count, device=rows.device) >= sizes[:, :1]
        return states[torch.arange(batch), :, sizes[:, 1] - 1], padding


class Graph(nn.Module):
    def __init__(self, width):
        super().__init__()
        self.query, self.value = nn.Linear(width, width // 2), nn.Linear(width, width // 2)
        self.key = nn.Linear(width, width // 2, bias=False)

    def forward(self, x, padding):
        scores = self.query(x) @ self.key(x).transpose(1, 2) / self.key.out_features**0.5
        return scores.masked_fill(padding[:, None], -torch.inf).softmax(-1) @ self.value(x)


class Oracle(nn.Module):
    def __init__(self, weights=None, *, width=64, depth=1, modes=5, top_k=2, steps=12, lane=0.9):
        super().__init__()
        d, self.modes, self.top_k, self.steps, self.lane = width, modes, top_k, steps, lane
        self.encoder = holder(
            point_level_sub_graph=Polylines(d, residual=True),
            point_level_sub_graph_lane=Polylines(d, residual=False),
            laneGCN_A2L=dec(d, 8, depth),
            laneGCN_L2A=dec(d, 8, depth),
        )
        self.global_graph = holder(global_graph=Graph(d), global_graph2=Graph(d))
        self.decoder = holder(
            dense_label_cross_attention=dec(d, 32),
            dense_lane_decoder=holder(mlp=Block(3 * d, d), fc=nn.Linear(4 * d, steps)),
            proj_topk=Block(d + 1, d),
            aggregation_cross_att=dec(d, 32),
            multihead_proj_global=nn.Sequential(*lnr(2 * d, modes * d)),
            pi=nn.Sequential(*lnr(2 * d, d), *lnr(d, d), nn.Linear(d, 1)),
            aggregate_global_z=nn.Sequential(*lnr(d + 2, d)),
            gru=nn.GRU(d, d, batch_first=True),
            loc=nn.Sequential(*lnr(d, d), nn.Linear(d, 2)),
            scale=nn.Sequential(*lnr(d, d), nn.Linear(d, 2)),
            trajectory_refinement=holder(
                MLP=Block(2, d),
                MLP_2=Block(d, d),
                gru=nn.GRU(d, d, batch_first=True),
                loc_delta=nn.Sequential(*lnr(4 * d, d), *lnr(d, d), nn.Linear(d, 2)),
            ),
        )
        if weights:
            assert not self.load_state_dict(weights, strict=False).missing_keys

    def forward(self, inputs):
        """Refined points (B, K, T, 2), their scales, mode logits and lane scores."""
        encoder, decoder, K, T = self.encoder, self.decoder, self.modes, self.steps
        A, no_track = encoder.point_level_sub_graph(inputs['tracks'], inputs['track_sizes'])
        C, no_lane = encoder.point_level_sub_graph_lane(inputs['lanes'], inputs['lane_sizes'])
        C = C + encoder.laneGCN_A2L(
            C, A, tgt_key_padding_mask=no_lane, memory_key_padding_mask=no_track
        )
        A = A + encoder.laneGCN_L2A(
            A, C, tgt_key_padding_mask=no_track, memory_key_padding_mask=no_lane
        )
        a, (B, S, D) = A[:, 0], C.shape
        everything, padding = torch.cat([A, C], 1), torch.cat([no_track, no_lane], 1)
        g = torch.cat([graph(everything, padding) for graph in self.global_graph.values()], -1)[
            :, 0
        ]

        told = C + decoder.dense_label_cross_attention(C, a[:, None], tgt_key_padding_mask=no_lane)
        f = torch.cat([g[:, None].expand(B, S, D), C, told], -1)
        logits = decoder.dense_lane_decoder.fc(
            torch.cat([f, decoder.dense_lane_decoder.mlp(f)], -1)
        )
        s = logits.masked_fill(no_lane[..., None], -torch.inf).log_softmax(1).transpose(1, 2)
        top, best = s.topk(min(self.top_k, S))
        tokens = torch.cat([C[torch.arange(B)[:, None, None], best], top[..., None]], -1)
        tokens = tokens.masked_fill(top.isinf()[..., None], 0)
        tokens = F.pad(tokens, (0, 0, 0, self.top_k - top.shape[-1])).flatten(1, 2)
        aware = g + decoder.aggregation_cross_att(g[:, None], decoder.proj_topk(tokens))[:, 0]

        e = decoder.multihead_proj_global(torch.cat([g, aware], -1)).view(B, K, D)
        a = a[:, None].expand(B, K, D)
        mode_logits = decoder.pi(torch.cat([a, e], -1))[..., 0]
        e = decoder.aggregate_global_z(torch.cat([e, inputs['latent']], -1))
        e, a = (x.reshape(B * K, 1, D).expand(-1, T, -1) for x in (e, a))
        h, _ = decoder.gru(e, a[None, :, 0].contiguous())
        mu, b = decoder.loc(h), F.elu(decoder.scale(h)) + 1.001

        refinement = decoder.trajectory_refinement
        v = refinement.MLP(torch.cat([inputs['past'].repeat_interleave(K, 0), mu], 1))
        r = refinement.gru(v + refinement.MLP_2(v))[0][:, -T:]
        points = mu + refinement.loc_delta(torch.cat([h, r, e, a], -1))
        return points.view(B, K, T, 2), b.view(B, K, T, 2), mode_logits, s

    def loss(self, inputs):
        """Stage two's."""
        points, scales, logits, s = self(inputs)
        y, rows = inputs['future'], torch.arange(len(points))
        d = (points - y[:, None]).norm(dim=-1).sum(-1)
        won, b = points[rows, d.argmin(1)], scales[rows, d.argmin(1)]
        angles = torch.atan2(y[..., 1], y[..., 0]) - torch.atan2(won[..., 1], won[..., 0])
        return (
            -self.lane * s.gather(2, inputs['lane_labels'][..., None]).sum((1, 2))
            + (torch.log(2 * b) + (y - won).abs() / b).sum((1, 2))
            - (F.softmax(-d.detach() / self.steps, -1) * logits.log_softmax(-1)).sum(-1)
            + 5 * (won - y).norm(dim=-1).sum(-1)
            - 2 * angles.cos().mean(-1)
        ).mean()
